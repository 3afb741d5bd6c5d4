// The private copy in a reduction that -fopenmp-reproducible-reductions applies to.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// The variable itself stays zero, so that `s += x` computes the bare term. What would be stored
/// goes into an abi::BinnedSum that lies right after the variable, where inner regions find it too.
class ReproducibleSum {
public:
  /// Makes the copy, and binds the variable to it.
  ReproducibleSum(const Region &region, const VariablePlan &plan);
  ReproducibleSum(const ReproducibleSum &) = delete;

  void add(llvm::Value *term);
  /// Cuts a range of the leaf's iterations into strips whose terms fit the buffers. The loop over a
  /// strip then needs no test for a full buffer, and vectorises.
  static void inStrips(const Region &region, llvm::Value *first, llvm::Value *end, RunRange run);
  /// Merges the sums of all threads or teams that share the leaf's work into the original.
  void combine() const;

  const VariablePlan &plan;
  llvm::Value *original;

private:
  llvm::Value *bufferedCount() const;
  void addBufferedIfFull() const;
  void addBuffered(llvm::Value *count) const;
  llvm::Function *merger() const;
  bool keepsExact() const;
  void roundIntoOriginal(llvm::Value *total) const;
  void combineOnHost() const;
  void combineOnDevice() const;

  const Region region;
  llvm::Value *sum;
  /// On a CPU, terms wait here until there are enough for vector instructions.
  llvm::Value *buffer = nullptr, *buffered = nullptr;
  bool hasTerms = false, isInStrip = false;
};

} // namespace ompc
