// The leaf constructs that are lowered alike for the host and for a device, by the file that holds
// each. offload/ and host/ have the others.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

// Constructs.cpp
/// Picks the lowering.
void emitLeaf(const Region &region);

// loops/Worksharing.cpp
void emitFor(const Region &region);
void emitDistribute(const Region &region);
void emitSections(const Region &region);
/// `simd`, `tile`, `unroll`, and a `loop` that binds to one thread.
void emitSerialLoop(const Region &region);

// loops/Scan.cpp
void emitScanLoop(const Region &region);

// loops/Taskloop.cpp
/// `task` makes one task, for a range of the iterations.
void forEachLoopTask(const Region &region, RunRange task);

// Cancellation.cpp
/// The part of a construct that its threads leave when it is cancelled.
class Cancellable {
public:
  explicit Cancellable(const Region &region);
  /// Once a thread has left `code` so, it skips it from then on.
  void run(Code code) const;

private:
  const Region &region;
  llvm::Value *isCancelled = nullptr;
};
/// `cancel` and `cancellation point`.
void emitCancel(const Region &region);
/// In a parallel region that may be cancelled, a barrier is a cancellation point. Says whether it
/// has emitted one.
bool emitCancellingBarrier(const Region &region);

// Atomic.cpp
void emitAtomic(const Region &region);

// Synchronization.cpp
void emitSingle(const Region &region);
void emitMasked(const Region &region);
void emitOrdered(const Region &region);
void inCriticalSection(const Region &region, llvm::StringRef name, Code code);
/// Lanes that run in lockstep would hang if one waited for another, so on a GPU they take turns.
void laneByLane(const Region &region, Code code);
/// Copies one thread's object over every other's. All threads of the team must call it.
void broadcast(const Region &region, llvm::Value *sender, llvm::Value *object, llvm::Value *bytes);
/// The same from the first thread, for each item of `copyin` or `copyprivate`.
void broadcastItems(const Region &region, omp::Clause kind);

} // namespace ompc
