// Where break, continue, goto and case lead in one function, and the cleanups that run on the way.
#pragma once

#include "frontend/ast/Stmt.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>

#include <functional>

namespace ompc {

class FunctionEmitter;

/// A cleanup is emitted anew on each way out of its scope.
class Jumps {
public:
  /// A moment of the emission. A jump to a place runs the cleanups added since its mark.
  using Mark = unsigned;

  struct Destination {
    llvm::BasicBlock *block = nullptr;
    Mark mark = 0;
  };

  explicit Jumps(FunctionEmitter &function) : function(function) {}

  Mark mark() { return ++clock; }
  Destination destination(llvm::BasicBlock *block) { return {block, mark()}; }

  void addCleanup(std::function<void()> code) { cleanups.push_back({mark(), std::move(code)}); }
  /// For control that falls off the end of the scope, and for each goto that has left it.
  void leaveScope(Mark start);
  void runAllCleanups() { runCleanups(0, mark()); }

  void jumpTo(Destination destination);
  void goTo(const LabelStmt &label);
  void goToAddress(llvm::Value *address);
  void placeLabel(const LabelStmt &label);
  llvm::Constant *addressOf(const LabelStmt &label);
  void forgetLabelsSince(Mark start);
  bool sawLabel() const { return hasLabels; }
  /// Gives each computed goto its possible destinations, once all are known.
  void finish();

  Destination breakTo, continueTo;
  /// The blocks of the innermost switch; null outside any.
  const llvm::DenseMap<const CaseStmt *, llvm::BasicBlock *> *cases = nullptr;

private:
  struct Cleanup {
    Mark added;
    std::function<void()> code;
  };

  /// A goto whose label is still to come. Its block stays open, and each scope that ends before
  /// the label is found appends its cleanups.
  struct ForwardGoto {
    llvm::BasicBlock *block;
    Mark made;
    llvm::DebugLoc place;
  };

  void runCleanups(Mark after, Mark before);
  llvm::BasicBlock *blockOf(const LabelStmt &label);

  FunctionEmitter &function;
  Mark clock = 0;
  bool hasLabels = false;
  std::vector<Cleanup> cleanups;
  /// A label's mark is 0 until it is placed.
  llvm::DenseMap<const LabelStmt *, Destination> labels;
  std::vector<const LabelStmt *> placedLabels;
  llvm::MapVector<const LabelStmt *, std::vector<ForwardGoto>> forwardGotos;
  std::vector<llvm::IndirectBrInst *> computedGotos;
};

} // namespace ompc
