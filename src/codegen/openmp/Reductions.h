// A variable's private copy in a reduction, from its first value to the combining of all copies.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// A thread's `count` `values` of `size` bytes each, to be folded into as many at `original`.
struct PartialResult {
  const VariablePlan &plan;
  llvm::Value *original, *values, *count;
  uint64_t size;
  llvm::Align alignment;
  /// `void combiner(into, from)`, for one value.
  llvm::Function *combiner;
};

/// Folds in the results of all threads or teams that share the leaf's work.
void reduce(const Region &region, llvm::ArrayRef<PartialResult> results);
/// Folds in one thread's, with no regard for the others.
void foldAlone(const Region &region, const PartialResult &result);

/// Treats a scalar as an array of one element.
class ReductionCopy {
public:
  /// Finds the original.
  ReductionCopy(const Region &region, const VariablePlan &plan);
  virtual ~ReductionCopy() = default;

  /// Makes the copy, and binds the variable to it.
  virtual void privatize();
  /// Adds its result to those that are to be reduced together.
  virtual void handIn(std::vector<PartialResult> &results) const;

  // For scans, which move values of the reduction's type about themselves.
  void reset(llvm::Value *element, llvm::Value *originalElement) const;
  void fold(llvm::Value *into, llvm::Value *from) const;

  const Region region;
  const VariablePlan &plan;
  const Reduction &reduction;
  llvm::Value *original, *copy = nullptr, *bytes, *count;
  /// The start of the variable, or the pointer, that the original is reached from.
  llvm::Value *base;

private:
  void bindToPart();
  llvm::Function *combiner() const;
};

/// How a module's reductions are carried out. sums/ has another way, for some of them.
class Reducer {
public:
  virtual ~Reducer() = default;

  virtual std::unique_ptr<ReductionCopy> copyFor(const Region &region, const VariablePlan &plan) {
    return std::make_unique<ReductionCopy>(region, plan);
  }
  /// The size of such a copy's result, if its list item is like `model`.
  virtual llvm::Value *bytesOf(const Region &region, const VariablePlan &plan, const Expr &model);
  /// It may take what is assigned to a copy, in place of a store.
  virtual bool takes(const LValue & /*target*/, llvm::Value * /*value*/) { return false; }
  /// Runs a range of the leaf's iterations.
  virtual void iterate(const Region &, llvm::Value *first, llvm::Value *end, RunRange run) {
    run(first, end);
  }
};

} // namespace ompc
