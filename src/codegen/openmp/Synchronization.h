// The ways in which generated code makes the threads of a team cooperate.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

void inCriticalSection(const Region &region, llvm::StringRef name, Code code);

/// Lanes that run in lockstep would hang if one waited for another, so on a GPU they take turns.
void laneByLane(const Region &region, Code code);

/// Copies one thread's object over every other's. All threads of the team must call it.
void broadcast(const Region &region, llvm::Value *sender, llvm::Value *object, llvm::Value *bytes);

} // namespace ompc
