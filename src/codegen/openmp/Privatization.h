// The private copies that a leaf's data-sharing plan asks for.
#pragma once

#include "codegen/openmp/Reductions.h"

namespace ompc {

/// The copies hide the originals until the enclosing scope ends.
class Privates {
public:
  enum Extent { All, WithoutReductions };
  explicit Privates(const Region &region, Extent extent = All);

  /// Sets the linear variables for a logical iteration.
  void setLinears(llvm::Value *iteration) const;
  /// After a part of the body: keeps the conditional lastprivates that it has assigned. The parts
  /// have their `order` in a sequential run.
  void keepAssigned(llvm::Value *order) const;
  bool copiesOut() const { return !lastPrivates.empty(); }
  /// For the thread that has just run the last iteration.
  void copyOut() const;
  /// Hands back the conditional lastprivates. Every thread must call it.
  void copyOutAssigned() const;
  /// The same, and combines the reductions.
  void finish() const;

  std::vector<std::unique_ptr<ReductionCopy>> reductions;

private:
  struct Pair {
    const VarDecl &variable;
    LValue original, copy;
  };
  struct Linear {
    LValue copy;
    llvm::Value *start, *step;
  };
  struct Conditional : Pair {
    LValue isAssigned, kept;
    /// One more than the order of the part in which this thread gave `kept` its value, or 0.
    llvm::Value *keptAt;
  };

  void privatize(const VariablePlan &plan);
  void watch(const Pair &pair, const VarDecl &flag);
  void copyOut(const Conditional &conditional) const;

  const Region region;
  std::vector<Pair> lastPrivates;
  std::vector<Linear> linears;
  std::vector<Conditional> conditionals;
};

/// Code in `region` assigns to the variable, which may be a conditional lastprivate there.
void noteAssignment(FunctionEmitter &function, const RegionPlan *region, const VarDecl &variable);

/// The leaf's contents, between the making and the finishing of its copies.
void emitWithPrivates(const Region &region);

} // namespace ompc
