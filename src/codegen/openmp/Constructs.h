// The lowering of each leaf construct, by the file that holds it.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// Picks among the functions below.
void emitLeaf(const Region &region);

// Parallel.cpp
void emitParallel(const Region &region);
void emitTeams(const Region &region);

// Worksharing.cpp
void emitFor(const Region &region);
void emitDistribute(const Region &region);
void emitSections(const Region &region);
/// `simd`, `tile`, `unroll`, and a `loop` that binds to one thread.
void emitSerialLoop(const Region &region);

// Scan.cpp
void emitScanLoop(const Region &region);

// Synchronization.cpp
void emitSingle(const Region &region);
void emitMasked(const Region &region);
void emitScope(const Region &region);
void emitCritical(const Region &region);
void emitOrdered(const Region &region);

// Atomic.cpp
void emitAtomic(const Region &region);

// Tasks.cpp
void emitTask(const Region &region);
void emitTaskloop(const Region &region);
void emitTaskgroup(const Region &region);
void emitTaskwait(const Region &region);

// Dependences.cpp
void emitDepobj(const Region &region);

// Stubs.cpp
void emitTarget(const Region &region);
void emitTargetData(const Region &region);
/// `target enter data`, `target exit data` and `target update`.
void emitDataDirective(const Region &region);

} // namespace ompc
