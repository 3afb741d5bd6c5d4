// Emits jumps, with the cleanups of the scopes that they leave.
#include "codegen/c/Jumps.h"

#include "codegen/c/FunctionEmitter.h"

namespace ompc {

void Jumps::runCleanups(Mark after, Mark before) {
  for (size_t i = cleanups.size(); i > 0 && cleanups[i - 1].added > after; --i) {
    // A copy, since the code may open scopes of its own and so move the list.
    Cleanup cleanup = cleanups[i - 1];
    if (cleanup.added < before)
      cleanup.code();
  }
}

void Jumps::leaveScope(Mark start) {
  if (cleanups.empty() || cleanups.back().added < start)
    return;
  runCleanups(start, mark());

  llvm::IRBuilderBase::InsertPointGuard guard(function.builder);
  for (auto &[label, gotos] : forwardGotos)
    for (ForwardGoto &jump : llvm::reverse(gotos)) {
      if (jump.made < start)
        break;
      function.builder.SetInsertPoint(jump.block);
      runCleanups(start, jump.made);
      jump.block = function.builder.GetInsertBlock();
    }
  while (!cleanups.empty() && cleanups.back().added > start)
    cleanups.pop_back();
}

void Jumps::jumpTo(Destination destination) {
  runCleanups(destination.mark, mark());
  function.builder.CreateBr(destination.block);
  function.enterDeadCode();
}

void Jumps::goTo(const LabelStmt &label) {
  if (Destination earlier = labels.lookup(&label); earlier.mark)
    return jumpTo(earlier);
  forwardGotos[&label].push_back(
      {function.builder.GetInsertBlock(), mark(), function.builder.getCurrentDebugLocation()});
  function.enterDeadCode();
}

void Jumps::goToAddress(llvm::Value *address) {
  computedGotos.push_back(function.builder.CreateIndirectBr(address));
  function.enterDeadCode();
}

llvm::BasicBlock *Jumps::blockOf(const LabelStmt &label) {
  llvm::BasicBlock *&block = labels[&label].block;
  if (!block)
    block = function.createBlock(label.name);
  return block;
}

void Jumps::placeLabel(const LabelStmt &label) {
  llvm::BasicBlock *block = blockOf(label);
  labels[&label].mark = mark();
  placedLabels.push_back(&label);
  hasLabels = true;
  for (const ForwardGoto &jump : std::exchange(forwardGotos[&label], {}))
    llvm::BranchInst::Create(block, jump.block)->setDebugLoc(jump.place);
  function.enterBlock(block);
}

llvm::Constant *Jumps::addressOf(const LabelStmt &label) {
  return llvm::BlockAddress::get(blockOf(label));
}

void Jumps::forgetLabelsSince(Mark start) {
  while (!placedLabels.empty() && labels[placedLabels.back()].mark > start) {
    labels.erase(placedLabels.back());
    placedLabels.pop_back();
  }
}

void Jumps::finish() {
  for (llvm::BasicBlock &block : function.function)
    if (block.hasAddressTaken()) {
      // An outlined region may take the address of a label outside it, but cannot go there.
      if (block.empty())
        new llvm::UnreachableInst(block.getContext(), &block);
      for (llvm::IndirectBrInst *jump : computedGotos)
        jump->addDestination(&block);
    }
}

} // namespace ompc
