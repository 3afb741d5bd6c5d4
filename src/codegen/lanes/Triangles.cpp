// The lanes of a triangular nest have inner loops of different lengths. They run in lockstep the
// rounds that all of them have, and then each runs the rest alone:
//
//                                      common = the least n - lane - 1 of all lanes;
//   for (k = lane; k < n; k++)    ->   for (t = 0; t < common; t++) body(lane + t);
//     body(k);                         for (k = lane + common; k < n; k++) body(k);
#include "codegen/lanes/Lanes.h"

#include <llvm/Analysis/ScalarEvolutionPatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace ompc::lanes {

using llvm::BasicBlock, llvm::PHINode, llvm::Value;

Value *keepLeast(llvm::IRBuilder<> &builder, Value *slot, Value *value) {
  Value *least = builder.CreateLoad(value->getType(), slot, "least");
  builder.CreateStore(builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, least, value), slot);
  return least;
}

PHINode *addCounter(BasicBlock *before, BasicBlock *header, BasicBlock *latch) {
  llvm::IRBuilder<> builder(header, header->begin());
  PHINode *round = builder.CreatePHI(builder.getInt64Ty(), 2, "round");
  builder.SetInsertPoint(latch->getTerminator());
  round->addIncoming(builder.getInt64(0), before);
  round->addIncoming(builder.CreateNUWAdd(round, builder.getInt64(1), "round.next"), latch);
  return round;
}

/// Puts a copy of the loop after `from`, which runs so many rounds, and hands its state on to `to`.
static void addCommonLoop(llvm::Loop &loop, BasicBlock *from, BasicBlock *to, Value *rounds) {
  llvm::ValueToValueMapTy copies;
  llvm::SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : loop.blocks())
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", from->getParent()));
  copies[to] = from;
  llvm::remapInstructionsInBlocks(blocks, copies);
  auto *header = blocks.front(), *latch = llvm::cast<BasicBlock>(copies[loop.getLoopLatch()]);

  llvm::IRBuilder<> builder(to, to->begin());
  for (PHINode &state : loop.getHeader()->phis()) {
    PHINode *resumed = builder.CreatePHI(state.getType(), 2, state.getName());
    resumed->addIncoming(state.getIncomingValueForBlock(to), from);
    resumed->addIncoming(llvm::cast<PHINode>(copies[&state])->getIncomingValueForBlock(latch),
                         latch);
    state.setIncomingValueForBlock(to, resumed);
  }
  const auto branch = [&](BasicBlock *block, Value *round) {
    block->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(block);
    builder.CreateCondBr(builder.CreateICmpULT(round, rounds), header, to);
  };
  branch(latch, addCounter(from, header, latch)->getIncomingValueForBlock(latch));
  branch(from, builder.getInt64(0));
}

Value *shareCommonRounds(llvm::Loop &loop, llvm::ScalarEvolution &evolution) {
  const llvm::SCEV *repeats = evolution.getBackedgeTakenCount(&loop);
  llvm::SCEVExpander expander(evolution, "rounds");
  BasicBlock *before = loop.getLoopPreheader();
  if (loop.getExitingBlock() != loop.getLoopLatch() ||
      llvm::isa<llvm::SCEVCouldNotCompute>(repeats) ||
      !expander.isSafeToExpandAt(repeats, before->getTerminator()) ||
      repeats->getType()->getIntegerBitWidth() > 64)
    return nullptr;
  Value *own = expander.expandCodeFor(repeats, nullptr, before->getTerminator());

  // Each block is over for all lanes before the next begins.
  llvm::BasicBlock &entry = before->getParent()->getEntryBlock();
  llvm::IRBuilder<> builder(&entry, entry.begin());
  const auto nextBlock = [&] {
    before = before->splitBasicBlock(before->getTerminator());
    builder.SetInsertPoint(before->getTerminator());
  };
  Value *slot = builder.CreateAlloca(builder.getInt64Ty(), nullptr, "common.addr");
  builder.SetInsertPoint(before->getTerminator());
  builder.CreateStore(builder.getInt64(UINT64_MAX), slot);
  nextBlock();
  Value *seed = keepLeast(builder, slot, builder.CreateZExt(own, builder.getInt64Ty()));
  nextBlock();
  Value *common = builder.CreateLoad(builder.getInt64Ty(), slot, "common");
  addCommonLoop(loop, before, before->splitBasicBlock(before->getTerminator()), common);
  return seed;
}

std::optional<int64_t> stepOf(PHINode &counter, const llvm::Loop &loop,
                              llvm::ScalarEvolution &evolution) {
  using namespace llvm::SCEVPatternMatch;
  const llvm::APInt *step;
  if (evolution.isSCEVable(counter.getType()) &&
      match(evolution.getSCEV(&counter),
            m_scev_AffineAddRec(m_SCEV(), m_scev_APInt(step), m_SpecificLoop(&loop))) &&
      step->getBitWidth() <= 64)
    return step->getSExtValue();
  return std::nullopt;
}

void countFromZero(llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                   const Uniformity &uniformity) {
  BasicBlock *header = loop.getHeader(), *before = loop.getLoopPreheader();
  Value *round = addCounter(before, header, loop.getLoopLatch());
  llvm::IRBuilder<> builder(header, header->getFirstInsertionPt());
  for (PHINode *counter : llvm::to_vector(llvm::make_pointer_range(header->phis()))) {
    const std::optional<int64_t> step = stepOf(*counter, loop, evolution);
    if (!step || !uniformity.varies(counter))
      continue;
    counter->replaceAllUsesWith(
        advance(builder, counter->getIncomingValueForBlock(before), round, *step));
  }
}

Value *advance(llvm::IRBuilder<> &builder, Value *start, Value *steps, int64_t step) {
  Value *distance = step == 1 ? steps : builder.CreateMul(steps, builder.getInt64(step));
  return start->getType()->isPointerTy()
             ? builder.CreatePtrAdd(start, distance)
             : builder.CreateAdd(start, builder.CreateTrunc(distance, start->getType()));
}

} // namespace ompc::lanes
