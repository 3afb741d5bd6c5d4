// Each block keeps what is uniform, and gets a loop over the lanes for the rest. Those loops are
// innermost, so LLVM can vectorise them. A value that outlives its loop goes through an array,
// unless it is cheap to work out again:
//
//   for (k...)                           for (k...) { float x = a[k];
//     sum += a[k] * b[k][lane];    ->      for (lane...) sum[lane] += x * b[k][lane]; }
#include "codegen/lanes/Lanes.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ompc::lanes {
namespace {

using llvm::BasicBlock, llvm::Instruction, llvm::PHINode, llvm::Value;

/// The loop over the lanes of one block, and of what lies apart after it.
struct LaneLoop {
  PHINode *lane;
  /// Where the values of other loops are fetched, and the branch back to the start.
  Instruction *start, *end;
  Blocks blocks;
  llvm::DenseMap<Value *, Value *> fetched;
};

class Widener {
public:
  Widener(llvm::Function &iteration, const Uniformity &uniformity, unsigned most)
      : iteration(iteration), uniformity(uniformity), most(most), builder(iteration.getContext()) {}

  void addLoop(BasicBlock &block, Value *lanes);
  void connect();

private:
  Value *addArray(const Value &value);
  Value *elementOf(Value *array, const LaneLoop &loop, llvm::BasicBlock::iterator place);
  void replacePhi(PHINode &phi);
  Value *fetch(Value *value, LaneLoop &loop);

  llvm::Function &iteration;
  const Uniformity &uniformity;
  const unsigned most;
  llvm::IRBuilder<> builder;
  std::deque<LaneLoop> loops;
  /// Also of the blocks just before and after each.
  llvm::DenseMap<const BasicBlock *, LaneLoop *> loopOf;
  std::vector<PHINode *> varyingPhis;
  llvm::DenseMap<Value *, Value *> arrays;
};

void Widener::addLoop(BasicBlock &block, Value *lanes) {
  // The block becomes: itself, the loop's head, its body and what lies apart, its tail, and
  // `after`.
  BasicBlock *head = block.splitBasicBlock(block.getTerminator(), "lanes");
  BasicBlock *body = head->splitBasicBlock(head->begin(), "lane"), *tail;
  if (BasicBlock *meeting = uniformity.partings.lookup(&block)) {
    const Blocks apart = blocksBetween(body, meeting);
    Blocks last(llvm::pred_begin(meeting), llvm::pred_end(meeting));
    last.remove_if([&](BasicBlock *each) { return each != body && !apart.contains(each); });
    tail = llvm::SplitBlockPredecessors(meeting, last.getArrayRef(), ".lane");
  } else {
    tail = body->splitBasicBlock(body->begin(), "lane.next");
  }
  BasicBlock *after = tail->splitBasicBlock(tail->getTerminator(), "lanes.end");

  const BasicBlock::iterator place = body->begin();
  for (Instruction &instruction : llvm::make_early_inc_range(block))
    if (uniformity.varies(&instruction) && llvm::isa<PHINode>(instruction))
      varyingPhis.push_back(llvm::cast<PHINode>(&instruction));
    else if (uniformity.varies(&instruction))
      instruction.moveBefore(*body, place);

  LaneLoop &loop = loops.emplace_back();
  loop.blocks = blocksBetween(&block, after);
  loop.start = head->getTerminator();
  builder.SetInsertPoint(loop.start);
  loop.lane = builder.CreatePHI(builder.getInt64Ty(), 2, "lane");
  tail->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(tail);
  Value *next = builder.CreateAdd(loop.lane, builder.getInt64(1), "lane.next", true, true);
  loop.end = builder.CreateCondBr(builder.CreateICmpULT(next, lanes), head, after);
  loop.lane->addIncoming(builder.getInt64(0), &block);
  loop.lane->addIncoming(next, tail);
  for (const BasicBlock *each : loop.blocks)
    loopOf[each] = &loop;
  loopOf[&block] = loopOf[after] = &loop;
}

Value *Widener::addArray(const Value &value) {
  builder.SetInsertPoint(iteration.getEntryBlock().begin());
  llvm::AllocaInst *array = builder.CreateAlloca(llvm::ArrayType::get(value.getType(), most),
                                                 nullptr, value.getName() + ".lanes");
  array->setAlignment(std::max(array->getAlign(), llvm::Align(64)));
  return array;
}

/// It leaves the builder at `place`.
Value *Widener::elementOf(Value *array, const LaneLoop &loop, BasicBlock::iterator place) {
  builder.SetInsertPoint(place);
  llvm::Type *type = llvm::cast<llvm::AllocaInst>(array)->getAllocatedType();
  return builder.CreateInBoundsGEP(type->getArrayElementType(), array, loop.lane);
}

/// Each way into the block leaves its value in an array.
void Widener::replacePhi(PHINode &phi) {
  if (phi.getNumIncomingValues() == 1 && arrays.contains(phi.getIncomingValue(0)))
    return phi.replaceAllUsesWith(phi.getIncomingValue(0));
  Value *array = addArray(phi);
  for (const auto &[value, from] : llvm::zip(phi.incoming_values(), phi.blocks())) {
    const LaneLoop &loop = *loopOf[from];
    builder.CreateStore(value, elementOf(array, loop, loop.end->getIterator()));
    // What a loop hands to its next round is still there when it has ended.
    const auto *defined = llvm::dyn_cast<Instruction>(value);
    if (defined && loopOf[defined->getParent()] == &loop && &loop == loopOf[phi.getParent()] &&
        !llvm::isa<PHINode>(defined))
      arrays[value] = array;
  }
  const LaneLoop &loop = *loopOf[phi.getParent()];
  Value *value = builder.CreateLoad(
      phi.getType(), elementOf(array, loop, loop.lane->getParent()->getFirstInsertionPt()));
  value->takeName(&phi);
  phi.replaceAllUsesWith(value);
}

Value *Widener::fetch(Value *value, LaneLoop &loop) {
  if (value == laneOf(iteration))
    return loop.lane;
  auto *defined = llvm::dyn_cast<Instruction>(value);
  const LaneLoop *home = defined ? loopOf.lookup(defined->getParent()) : nullptr;
  if (!home || home == &loop || !home->blocks.contains(defined->getParent()))
    return value;
  if (Value *known = loop.fetched.lookup(value))
    return known;

  if (uniformity.isRepeatable(value)) {
    Instruction *copy = defined->clone();
    for (llvm::Use &operand : copy->operands())
      operand = fetch(operand, loop);
    copy->insertBefore(loop.start->getIterator());
    return loop.fetched[value] = copy;
  }
  Value *&array = arrays[value];
  if (!array) {
    array = addArray(*value);
    builder.CreateStore(value, elementOf(array, *home, *defined->getInsertionPointAfterDef()));
  }
  Value *element = elementOf(array, loop, loop.start->getIterator());
  return loop.fetched[value] = builder.CreateLoad(value->getType(), element, value->getName());
}

void Widener::connect() {
  llvm::partition(varyingPhis, [](auto *phi) { return phi->getNumOperands() > 1; });
  for (PHINode *phi : varyingPhis)
    replacePhi(*phi);
  std::vector<std::tuple<llvm::Use *, LaneLoop *, Value *>> uses;
  for (LaneLoop &loop : loops)
    for (BasicBlock *block : loop.blocks)
      for (Instruction &instruction : *block)
        for (llvm::Use &use : instruction.operands())
          uses.emplace_back(&use, &loop, nullptr);
  // What is worked out again must be copied with its old operands.
  for (auto &[use, loop, fetched] : uses)
    fetched = fetch(use->get(), *loop);
  for (const auto &[use, loop, fetched] : uses)
    use->set(fetched);
  for (PHINode *phi : varyingPhis)
    phi->eraseFromParent();
  for (const LaneLoop &loop : loops)
    declareParallel(loop.blocks.getArrayRef(), *loop.end);
}

} // namespace

void declareParallel(llvm::ArrayRef<BasicBlock *> blocks, Instruction &backEdge) {
  using llvm::LLVMContext, llvm::MDNode;
  LLVMContext &context = backEdge.getContext();
  MDNode *group = MDNode::getDistinct(context, {});
  for (BasicBlock *block : blocks)
    for (Instruction &access : *block)
      if (access.mayReadOrWriteMemory())
        access.setMetadata(LLVMContext::MD_access_group, group);
  MDNode *property =
      MDNode::get(context, {llvm::MDString::get(context, "llvm.loop.parallel_accesses"), group});
  backEdge.setMetadata(LLVMContext::MD_loop,
                       llvm::makePostTransformationMetadata(
                           context, backEdge.getMetadata(LLVMContext::MD_loop), {}, {property}));
}

void widen(llvm::Function &iteration, const Uniformity &uniformity, unsigned most,
           llvm::function_ref<Value *(const BasicBlock &)> lanesOf) {
  Widener widener(iteration, uniformity, most);
  for (BasicBlock *block : llvm::to_vector(llvm::make_pointer_range(iteration)))
    if (!uniformity.apart.contains(block))
      widener.addLoop(*block, lanesOf(*block));
  widener.connect();
}

} // namespace ompc::lanes
