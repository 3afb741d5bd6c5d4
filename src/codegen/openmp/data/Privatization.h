// The private copies that a leaf's data-sharing plan asks for.
#pragma once

#include "codegen/openmp/data/Reductions.h"

namespace ompc {

/// The copies hide the originals until the enclosing scope ends.
class Privates {
public:
  enum Extent { All, WithoutReductions };
  explicit Privates(const Region &region, Extent extent = All);

  /// Sets the linear variables for a logical iteration.
  void startIteration(llvm::Value *iteration) const;
  bool copiesOut() const { return !lastPrivates.empty(); }
  /// For the thread that has just run the last iteration.
  void copyOut() const;
  /// Combines the reductions and the conditional lastprivates. Every thread must call it.
  void finish() const;

  std::vector<std::unique_ptr<ReductionCopy>> reductions;

private:
  struct Pair {
    LValue original, copy;
  };
  struct Linear {
    LValue copy;
    llvm::Value *start, *step;
  };
  struct Conditional : Pair {
    /// One more than the last iteration in which this thread assigned to the copy, or 0.
    llvm::Value *assignedAt;
  };

  void privatize(const VariablePlan &plan);
  void watch(const Pair &pair);
  void finish(const Conditional &conditional) const;

  const Region region;
  std::vector<Pair> lastPrivates;
  std::vector<Linear> linears;
  std::vector<Conditional> conditionals;
  llvm::Value *currentIteration = nullptr;
};

/// The leaf's contents, between the making and the finishing of its copies.
void emitWithPrivates(const Region &region);

} // namespace ompc
