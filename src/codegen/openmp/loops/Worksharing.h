// What the host's loops and a device's have in common: a runtime says which chunks are whose.
#pragma once

#include "codegen/openmp/loops/Loops.h"

namespace ompc {

/// The chunks of a thread or team: the first, and one more every `stride` iterations. libomp gives
/// a thread that is alone a single chunk with everything, whatever size was asked for.
struct Share {
  llvm::Value *first, *firstEnd, *stride;
};

/// The runtime's in-out parameters. Its ranges include their last iteration.
struct RangeSlots {
  explicit RangeSlots(const Region &region);
  Share load() const;

  llvm::IRBuilder<> &builder;
  llvm::Value *isLast, *first, *last, *stride;
};

/// With no chunk, each gets one block.
void withStaticShare(const Region &region, Among among, llvm::Value *first, llvm::Value *end,
                     llvm::Value *chunk, llvm::function_ref<void(const Share &)> code);
void runChunks(const Region &region, const Share &share, llvm::Value *end, llvm::Value *chunk,
               RunRange run);
/// Both of those.
void runStaticShare(const Region &region, Among among, llvm::Value *first, llvm::Value *end,
                    llvm::Value *chunk, RunRange run);

} // namespace ompc
