// The constructs of host code, which libomp carries out on the host's threads.
#pragma once

#include "codegen/openmp/loops/Worksharing.h"

namespace ompc::host {

// Threads.cpp
void emitParallel(const Region &region);
void emitTeams(const Region &region);
void shareLoop(const LoopRunner &loop, llvm::Value *first, llvm::Value *end, llvm::Value *chunk);
void reduce(const Region &region, llvm::ArrayRef<PartialResult> results);

// Memory.cpp
llvm::Value *allocate(OpenMPEmitter &openmp, FunctionEmitter &function, const Copy &copy,
                      const Home &home, llvm::Value *bytes);
/// The address of the calling contention group's own copy of a `groupprivate` variable.
llvm::Value *groupVariable(OpenMPEmitter &openmp, const VarDecl &variable);

// Dependences.cpp
struct Dependences {
  /// An i32, or null if there are none.
  llvm::Value *count = nullptr;
  llvm::Value *array = nullptr;
};
/// The leaf's `depend` clauses. The array lasts until the scope ends.
Dependences emitDependences(const Region &region);
void awaitDependences(const Region &region, const Dependences &dependences);
void emitDepobj(const Region &region);

// Interop.cpp
void emitInterop(const Region &region);
void emitDispatch(const Region &region);

// Tasks.cpp
void emitTask(const Region &region);
void emitTaskloop(const Region &region);
void emitTaskwait(const Region &region);
void inTaskgroup(const Region &region, Code code);

/// The firstprivate variables of a task that may run after its creator has moved on.
class OwnCopies {
public:
  explicit OwnCopies(const Region &region) : region(region) {}
  llvm::Value *add(const VarDecl &variable, llvm::Value *original);
  /// The task does this last.
  void release() const;

private:
  const Region &region;
  llvm::SmallVector<llvm::Value *> copies;
};

/// The task in which a device construct is carried out. Unless it is deferred, it is no more than a
/// wait for its dependences, which comes before all that the construct evaluates.
class TargetTask {
public:
  explicit TargetTask(const Region &region);
  /// `code` may use any value, and the task carries those that it does.
  void run(Code code) const;

  const bool isDeferred;

private:
  const Region &region;
};

} // namespace ompc::host
