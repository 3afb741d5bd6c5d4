// Runs a strip of independent iterations in lockstep, as the lanes of a warp would. One iteration
// is first copied into a function of its own, which then becomes a function of the whole strip.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IRBuilder.h>

namespace ompc::lanes {

using Blocks = llvm::SetVector<llvm::BasicBlock *>;

// Uniformity.cpp

/// Which values of an iteration are the same in all lanes, and where the lanes may part.
class Uniformity {
public:
  /// `seeds` are known to differ. Lanes part at a branch that is among them.
  Uniformity(llvm::Function &iteration, llvm::ArrayRef<llvm::WeakVH> seeds);

  bool varies(const llvm::Value *value) const { return varying.contains(value); }
  /// It follows from the lane's number and uniform values, by arithmetic that is cheap to repeat.
  bool isRepeatable(const llvm::Value *value) const { return repeatable.contains(value); }
  /// What it grows by from one lane to the next, if that is a constant and nothing wraps.
  std::optional<int64_t> strideOf(const llvm::Value *value) const;

  /// Each block at whose end the lanes may part, and the block where they have all met again.
  llvm::MapVector<llvm::BasicBlock *, llvm::BasicBlock *> partings;
  /// The blocks in between, which each lane runs alone.
  Blocks apart;

private:
  bool mayVary(const llvm::Instruction &instruction, bool followsStore) const;
  void findStrides(llvm::Function &iteration);

  llvm::DenseSet<const llvm::Value *> varying, repeatable;
  llvm::DenseMap<const llvm::Value *, int64_t> strides;
};

/// The first argument of an iteration's function.
inline llvm::Argument *laneOf(llvm::Function &iteration) { return iteration.getArg(0); }

/// What can be reached from the end of `start`, short of `end`.
Blocks blocksBetween(llvm::BasicBlock *start, const llvm::BasicBlock *end);

// Triangles.cpp

/// Lets the lanes run together as many rounds of the loop as they all have, if their counts can be
/// worked out. Returns a load that must be taken to vary, or null.
llvm::Value *shareCommonRounds(llvm::Loop &loop, llvm::ScalarEvolution &evolution);
/// Writes the loop's varying counters in terms of one that starts from 0, and so is uniform.
/// It leaves the old ones dead, since `uniformity` still knows their addresses.
void countFromZero(llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                   const Uniformity &uniformity);
/// Returns the number of the loop's round, from 0.
llvm::PHINode *addCounter(llvm::BasicBlock *before, llvm::BasicBlock *header,
                          llvm::BasicBlock *latch);
/// Nothing, unless it is a counter with a constant step. A pointer's is in bytes.
std::optional<int64_t> stepOf(llvm::PHINode &counter, const llvm::Loop &loop,
                              llvm::ScalarEvolution &evolution);
llvm::Value *advance(llvm::IRBuilder<> &builder, llvm::Value *start, llvm::Value *steps,
                     int64_t step);
/// Lowers the number in `slot` to `value`, if that is less. Returns a load that must be taken to
/// vary.
llvm::Value *keepLeast(llvm::IRBuilder<> &builder, llvm::Value *slot, llvm::Value *value);

// Widening.cpp

/// Puts a loop over the lanes round all that varies. No block has more than `most` lanes.
void widen(llvm::Function &iteration, const Uniformity &uniformity, unsigned most,
           llvm::function_ref<llvm::Value *(const llvm::BasicBlock &)> lanesOf);
/// Tells LLVM's vectoriser that no iteration of the loop that ends here depends on another.
void declareParallel(llvm::ArrayRef<llvm::BasicBlock *> blocks, llvm::Instruction &backEdge);

// Strips.cpp

/// The loop has a loop inside. Its iterations are independent, and all their accesses are plain.
/// If this says true, all analyses of the function are out of date.
bool runInStrips(llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                 llvm::FunctionAnalysisManager &analyses);

} // namespace ompc::lanes
