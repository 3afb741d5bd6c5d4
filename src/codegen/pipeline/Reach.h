// What a kernel reaches: the one analysis of the calls in a program's device code.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace ompc {

using Functions = llvm::SetVector<llvm::Function *>;

/// It describes the module as it was when the analysis was made.
class Reach {
public:
  /// The ways in which one function leads to another.
  enum Way {
    /// It calls the other by name, or hands it to the runtime as a reduction's combiner.
    Calls = 1,
    /// It starts the other as a parallel region.
    Forks = 2,
    /// It calls through a pointer, and the other's address is taken.
    Pointers = 4,
    /// All but Forks, which hand the work to other threads.
    SameThread = Calls | Pointers,
    AnyWay = Calls | Forks | Pointers,
  };

  explicit Reach(llvm::Module &module);

  /// The functions themselves, and all that they lead to.
  Functions from(llvm::ArrayRef<llvm::Function *> starts, unsigned ways = AnyWay) const;
  /// The functions themselves, and all that lead to them.
  Functions leadingTo(llvm::ArrayRef<llvm::Function *> ends, unsigned ways = AnyWay) const;
  /// The functions that the main thread of a generic kernel may run.
  Functions serialCode() const;
  /// Each function that it leads to directly, and in how many places.
  llvm::SmallVector<std::pair<llvm::Function *, unsigned>> calleesOf(llvm::Function &function,
                                                                     unsigned ways) const;
  bool isRecursive(llvm::Function &function, unsigned ways = AnyWay) const;
  bool callsThroughPointer(llvm::Function &function) const {
    return pointerCallers.contains(&function);
  }
  /// The variables that the functions name, and those that their initial values lead to.
  static llvm::SetVector<llvm::GlobalVariable *> variablesOf(const Functions &functions);

  llvm::SmallVector<llvm::Function *> kernels;
  /// Those that a call through a pointer may reach.
  Functions addressTaken;
  /// The outlined parallel regions, with the wrappers through which workers start them.
  Functions regions;

private:
  struct Edge {
    unsigned ways = 0, places = 0;
  };
  /// Null stands for every call through a pointer, so that those need not each have all the edges.
  using Edges = llvm::DenseMap<llvm::Function *, llvm::MapVector<llvm::Function *, Edge>>;

  void connect(llvm::Function *from, llvm::Function *to, Way way);
  static Functions follow(const Edges &edges, llvm::ArrayRef<llvm::Function *> starts,
                          unsigned ways);

  Edges forwards, backwards;
  Functions pointerCallers, exported;
};

} // namespace ompc
