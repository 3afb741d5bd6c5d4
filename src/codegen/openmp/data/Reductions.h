// A variable's private copy in a reduction, from its first value to the combining of all copies.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// Treats a scalar as an array of one element.
class ReductionCopy {
public:
  /// Makes the copy, and binds the variable to it.
  ReductionCopy(const Region &region, const VariablePlan &plan);

  /// Folds the copies of all threads or teams that share the leaf's work into the original.
  void combine() const;

  // For scans, which move values of the reduction's type about themselves.
  void reset(llvm::Value *element, llvm::Value *originalElement) const;
  void fold(llvm::Value *into, llvm::Value *from) const;

  const Region region;
  const VariablePlan &plan;
  const Reduction &reduction;
  llvm::Value *original, *copy, *count;
  /// The start of the variable, or the pointer, that the original is reached from.
  llvm::Value *base;

private:
  void bindToPart(llvm::Value *bytes);
  void
  forEachElement(llvm::function_ref<void(llvm::Value *original, llvm::Value *copy)> code) const;
  llvm::Function *combiner() const;
  void combineOnDevice() const;
};

/// What the device runtime needs to fold `count` private `values` of `size` bytes into `original`.
struct ReductionOperands {
  llvm::Value *original, *values, *count, *size, *combiner;
  /// Room for one value.
  llvm::Value *scratch;
};

/// Over the threads or the teams that share the leaf's work.
void reduceOnDevice(const Region &region, const VariablePlan &plan,
                    const ReductionOperands &operands);

/// The room that a team's slot takes, for a copy of so many bytes.
llvm::Value *slotBytes(llvm::IRBuilder<> &builder, llvm::Value *bytes);

} // namespace ompc
