// Runs parts of a leaf's loop, with the private copies that go with it.
#pragma once

#include "codegen/openmp/Privatization.h"
#include "codegen/openmp/loops/IterationSpace.h"

namespace ompc {

class LoopRunner {
public:
  explicit LoopRunner(const Region &region);

  void run(llvm::Value *iteration) const { run(iteration, space.indicesOf(iteration)); }
  void run(llvm::Value *iteration, const IterationSpace::Indices &indices) const;
  void run(llvm::Value *first, llvm::Value *end) const;
  /// With a body other than the user's.
  llvm::CanonicalLoopInfo *run(llvm::Value *first, llvm::Value *end,
                               IterationSpace::Body body) const;
  void finish() const { privates.finish(); }

  const Region region;
  const IterationSpace space;
  const Privates privates;

private:
  void runBody(llvm::Value *iteration) const;
  void copyOutIf(llvm::Value *ranLast) const;

  /// Null if no thread needs to know.
  llvm::Value *last = nullptr;
};

/// Passes `simd` and `unroll` on to LLVM's loop optimisers.
void annotate(const Region &region, llvm::CanonicalLoopInfo *loop);

} // namespace ompc
