// A loop nest as one range of logical iterations, counted from 0 in 64 bits.
//
// The loop variables are computed from the count and never compared with their bounds, so nothing
// overflows near the end of their types. A non-rectangular nest is counted as the box around it,
// and the iterations in the box's empty corners do nothing.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

class IterationSpace {
public:
  /// Evaluates the bounds. Do it before the leaf's private copies hide any variable.
  IterationSpace(const Region &region, const LoopNest &nest);

  /// Gives storage to the variables that the loops declare.
  void declareVariables() const;
  /// Gets the number of each iteration, with the loop variables set.
  using Body = llvm::function_ref<void(llvm::Value *iteration)>;
  void run(llvm::Value *iteration, Body body) const { run(iteration, indicesOf(iteration), body); }
  /// An iteration's place in each of the collapsed loops, counted from 0.
  using Indices = llvm::SmallVector<llvm::Value *>;
  Indices indicesOf(llvm::Value *iteration) const;
  llvm::Value *iterationAt(const Indices &indices) const;
  void run(llvm::Value *iteration, const Indices &indices, Body body) const;
  /// Returns the innermost loop. The nest must not be transformed.
  llvm::CanonicalLoopInfo *run(llvm::Value *first, llvm::Value *end, Body body) const;
  /// The user's statements.
  void emitBody() const;

  /// The count is known to be below 2^31.
  bool fitsInInt() const;
  /// The same of one of the collapsed loops.
  bool fitsInInt(unsigned level) const;
  /// The last iteration that is not empty.
  llvm::Value *lastIteration() const;
  /// Gives the variables the values that they have after the loops have run in sequence.
  void setFinalValues() const;
  /// The same for a rectangular nest that may be empty, where inner loops may never start.
  void setFinalValuesIfReached(unsigned level = 0) const;
  /// Of the outermost loop's variable.
  llvm::Value *firstValue() const { return box.front().lower; }

  llvm::Value *count;
  /// Of the collapsed loops, in tiles if they are tiled.
  Indices sizes;

private:
  /// Pointers count as integers here.
  struct Bounds {
    llvm::Value *lower, *step, *count;
    /// The bound, in the type in which it is compared.
    llvm::Value *limit;
  };

  /// With `mayWrap`, an unsigned bound may have gone below zero, and is meant as negative.
  Bounds evaluate(const CanonicalLoop &loop, bool mayWrap = false) const;
  void enclose(unsigned level);
  llvm::Value *valueAt(const Bounds &bounds, llvm::Value *index, bool cannotWrap = false) const;
  void set(const CanonicalLoop &loop, llvm::Value *value) const;
  Bounds boundsNow(unsigned level) const;
  void enter(const Indices &indices, Code inside, unsigned level = 0) const;
  void runGenerated(size_t position, const Indices &shared, Indices firsts, Indices lengths,
                    Code inside) const;
  llvm::CanonicalLoopInfo *runRow(Indices indices, llvm::Value *first, llvm::Value *length,
                                  Body body) const;

  const Region region;
  const LoopNest &nest;
  /// For a loop that depends on an outer one: its step, and the largest count that it can have.
  std::vector<Bounds> box;
  /// The values between which each loop's variable stays.
  std::vector<llvm::SmallVector<llvm::Value *>> extremes;
};

} // namespace ompc
