// LLVM vectorises only innermost loops. So where an iteration has a loop inside, a strip of the
// next iterations runs in lockstep, if that pays, and otherwise one iteration runs as it was
// written:
//
//   for (j = 0; j < n; j++)    ->    for (j = 0; j < n; j += max(ran, 1))
//     body(j);                         if (!(ran = strip(j, min(n - j, 256))))
//                                        body(j);
#include "codegen/lanes/Lanes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace ompc::lanes {
namespace {

using llvm::BasicBlock, llvm::Function, llvm::Instruction, llvm::Loop, llvm::PHINode, llvm::Value;
using llvm::cast, llvm::dyn_cast, llvm::isa;

/// How many lanes a strip has at least, and at most. Wide strips read long stretches of each row.
/// Where each lane reads a row of its own, a few lanes only hide each other's latency, and their
/// values fit in registers. In a triangle, what the lanes do not share grows with their number.
struct Width {
  unsigned least, most;
};
constexpr Width Wide{4, 256}, Triangular{4, 32}, Narrow{8, 8};

/// One iteration of the outer loop, as a function that becomes that of a strip. It takes the lane,
/// the most lanes that it may run, and its inputs. It returns the number of lanes that it has run.
class Iteration {
public:
  Iteration(Loop &outer, llvm::ScalarEvolution &evolution, llvm::FunctionAnalysisManager &analyses);
  Iteration(const Iteration &) = delete;
  ~Iteration();

  /// False if lockstep would gain nothing.
  bool makeStrip();
  void addTo(Loop &outer, Value *repeats);

private:
  void copyBody(Loop &outer);
  llvm::LoopInfo &freshLoops();
  llvm::ScalarEvolution &evolution() const {
    return analyses.getResult<llvm::ScalarEvolutionAnalysis>(*function);
  }
  bool assumeGuard();
  bool shareTriangle();
  bool chooseWidth();

  llvm::FunctionAnalysisManager &analyses;
  Function *function;
  /// The values from outside. A counter is among them, and so is the address of any other value
  /// that one iteration hands to the next.
  llvm::SetVector<Value *> inputs;
  llvm::MapVector<PHINode *, int64_t> steps;
  llvm::SmallVector<llvm::WeakVH> seeds;
  /// The block that finds how many lanes pass the guards, and where it keeps that number.
  BasicBlock *census;
  Value *lanesSlot, *lanes;
  Width width = Wide;
};

Iteration::Iteration(Loop &outer, llvm::ScalarEvolution &evolution,
                     llvm::FunctionAnalysisManager &analyses)
    : analyses(analyses) {
  for (PHINode &carried : outer.getHeader()->phis()) {
    inputs.insert(&carried);
    if (const std::optional<int64_t> step = stepOf(carried, outer, evolution))
      steps[&carried] = *step;
  }
  for (BasicBlock *block : outer.blocks())
    for (Instruction &instruction : *block)
      for (Value *operand : instruction.operand_values())
        if (isa<Instruction, llvm::Argument>(operand) && outer.isLoopInvariant(operand))
          inputs.insert(operand);

  Function &around = *outer.getHeader()->getParent();
  llvm::IRBuilder<> builder(around.getContext());
  std::vector<llvm::Type *> types(2, builder.getInt64Ty());
  for (Value *input : inputs) {
    auto *carried = dyn_cast<PHINode>(input);
    const bool isHandedOn = carried && outer.contains(carried) && !steps.contains(carried);
    types.push_back(isHandedOn ? builder.getPtrTy() : input->getType());
  }
  function = Function::Create(llvm::FunctionType::get(builder.getInt64Ty(), types, false),
                              llvm::GlobalValue::InternalLinkage, "strip", around.getParent());
  function->addFnAttrs(llvm::AttrBuilder(around.getContext(), around.getAttributes().getFnAttrs()));
  seeds.push_back(laneOf(*function));
  copyBody(outer);
}

Iteration::~Iteration() {
  analyses.clear(*function, "");
  function->eraseFromParent();
}

void Iteration::copyBody(Loop &outer) {
  llvm::IRBuilder<> builder(function->getContext());
  const auto addBlock = [&](const char *name) {
    return BasicBlock::Create(builder.getContext(), name, function);
  };
  BasicBlock *entry = addBlock("entry");
  census = addBlock("census");
  BasicBlock *choice = addBlock("choice"), *end = addBlock("strip.end");
  llvm::ValueToValueMapTy copies;
  llvm::SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : outer.blocks())
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", function));
  auto *latch = cast<BasicBlock>(copies[outer.getLoopLatch()]);
  latch->getTerminator()->eraseFromParent();
  llvm::BranchInst::Create(end, latch);

  builder.SetInsertPoint(entry);
  lanesSlot = builder.CreateAlloca(builder.getInt64Ty(), nullptr, "lanes.addr");
  builder.CreateStore(function->getArg(1), lanesSlot);
  builder.CreateBr(census);
  llvm::BranchInst::Create(choice, census);
  builder.SetInsertPoint(choice);
  lanes = builder.CreateLoad(builder.getInt64Ty(), lanesSlot, "lanes");
  builder.CreateCondBr(builder.CreateIsNotNull(lanes), blocks.front(), end);
  llvm::ReturnInst::Create(builder.getContext(), lanes, end);

  for (const auto &[input, argument] : llvm::zip(inputs, llvm::drop_begin(function->args(), 2)))
    if (!copies.count(input))
      copies[input] = &argument;
  for (const auto &[carried, argument] :
       llvm::zip(outer.getHeader()->phis(), llvm::drop_begin(function->args(), 2))) {
    Instruction *copy = cast<Instruction>(copies[&carried]);
    if (steps.contains(&carried)) {
      builder.SetInsertPoint(census->getTerminator());
      copies[&carried] = advance(builder, &argument, laneOf(*function), steps[&carried]);
    } else {
      builder.SetInsertPoint(latch->getFirstInsertionPt());
      copies[&carried] = builder.CreateLoad(carried.getType(), &argument);
      seeds.emplace_back(copies[&carried]);
      builder.SetInsertPoint(latch->getTerminator());
      builder.CreateStore(carried.getIncomingValueForBlock(outer.getLoopLatch()), &argument);
    }
    copy->eraseFromParent();
  }
  for (BasicBlock *block : blocks) {
    for (Instruction &instruction : *block) {
      instruction.dropDbgRecords();
      instruction.setMetadata(llvm::LLVMContext::MD_loop, nullptr);
    }
  }
  llvm::remapInstructionsInBlocks(blocks, copies);
}

llvm::LoopInfo &Iteration::freshLoops() {
  analyses.invalidate(*function, llvm::PreservedAnalyses::none());
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::LoopSimplifyPass());
  passes.addPass(llvm::LCSSAPass());
  passes.run(*function, analyses);
  return analyses.getResult<llvm::LoopAnalysis>(*function);
}

/// Moves the value into `block`, if it follows from the arguments alone.
bool hoist(Value *value, BasicBlock &block) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || instruction->getParent() == &block)
    return true;
  if (instruction->mayReadFromMemory() || !llvm::isSafeToSpeculativelyExecute(instruction) ||
      !llvm::all_of(instruction->operand_values(), [&](Value *each) { return hoist(each, block); }))
    return false;
  instruction->dropUBImplyingAttrsAndMetadata();
  instruction->moveBefore(block.getTerminator()->getIterator());
  return true;
}

/// A test such as `if (j > 0)` round a loop would part the lanes. Instead, the strip ends before
/// the first lane that fails it.
bool Iteration::assumeGuard() {
  const llvm::LoopInfo &loops = freshLoops();
  const Uniformity uniformity(*function, seeds);
  const llvm::DominatorTree dominators(*function);
  for (BasicBlock &block : *function) {
    auto *branch = dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (!branch || branch->isUnconditional() || !uniformity.varies(branch->getCondition()) ||
        (loops[&block] && loops[&block]->isLoopExiting(&block)))
      continue;
    const auto leadsToLoop = [&](unsigned side) {
      return llvm::any_of(loops.getLoopsInPreorder(), [&](const Loop *loop) {
        return dominators.dominates({&block, branch->getSuccessor(side)}, loop->getHeader());
      });
    };
    const bool mustHold = leadsToLoop(0);
    if (mustHold == leadsToLoop(1) || !hoist(branch->getCondition(), *census))
      continue;
    llvm::IRBuilder<> builder(census->getTerminator());
    Value *passes = builder.CreateICmpEQ(builder.CreateFreeze(branch->getCondition()),
                                         builder.getInt1(mustHold));
    seeds.push_back(keepLeast(
        builder, lanesSlot, builder.CreateSelect(passes, function->getArg(1), laneOf(*function))));
    branch->getSuccessor(mustHold)->removePredecessor(&block);
    llvm::ReplaceInstWithInst(branch, llvm::BranchInst::Create(branch->getSuccessor(!mustHold)));
    llvm::EliminateUnreachableBlocks(*function);
    return true;
  }
  return false;
}

/// Takes the first loop that only its own count keeps from running in lockstep.
bool Iteration::shareTriangle() {
  const llvm::LoopInfo &loops = freshLoops();
  const Uniformity uniformity(*function, seeds);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    Instruction *backEdge = loop->getLoopLatch()->getTerminator();
    if (!uniformity.partings.contains(loop->getLoopPreheader()) ||
        llvm::is_contained(seeds, backEdge))
      continue;
    seeds.push_back(backEdge);
    if (Value *seed = shareCommonRounds(*loop, evolution())) {
      seeds.push_back(seed);
      width = Triangular;
      return true;
    }
  }
  return false;
}

/// Each round needs the floating-point result of the last, and LLVM may not regroup them.
bool waitsForItself(const Loop &loop) {
  return llvm::any_of(loop.blocks(), [&](BasicBlock *block) {
    return llvm::any_of(*block, [&](Instruction &each) {
      Value *result = nullptr;
      if (auto *store = dyn_cast<llvm::StoreInst>(&each))
        result =
            loop.isLoopInvariant(store->getPointerOperand()) ? store->getValueOperand() : nullptr;
      if (isa<PHINode>(each) && block == loop.getHeader())
        result = cast<PHINode>(each).getIncomingValueForBlock(loop.getLoopLatch());
      const auto *update = llvm::dyn_cast_if_present<llvm::FPMathOperator>(result);
      return update && !update->hasAllowReassoc();
    });
  });
}

/// Keeps apart the innermost loops that are better left to LLVM, and says whether any other is
/// left.
bool Iteration::chooseWidth() {
  const llvm::LoopInfo &loops = freshLoops();
  const Uniformity uniformity(*function, seeds);
  bool gains = false;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || uniformity.apart.contains(loop->getHeader()))
      continue;
    bool hasNeighbours = false, isScattered = false;
    for (BasicBlock *block : loop->blocks()) {
      for (Instruction &access : *block) {
        if (!isa<llvm::LoadInst, llvm::StoreInst>(access))
          continue;
        const int64_t bytes = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
        const std::optional<int64_t> stride = uniformity.strideOf(getPointerOperand(&access));
        hasNeighbours |= stride == bytes;
        isScattered |= stride != bytes && stride != 0;
      }
    }
    if (waitsForItself(*loop) || (hasNeighbours && !isScattered)) {
      gains = true;
      width = isScattered ? Narrow : width;
    } else {
      llvm::SmallVector<BasicBlock *> exiting;
      loop->getExitingBlocks(exiting);
      seeds.push_back(exiting.front()->getTerminator());
    }
  }
  return gains;
}

bool Iteration::makeStrip() {
  while (assumeGuard()) {
  }
  constexpr unsigned MostTriangles = 3;
  for (unsigned count = 0; count < MostTriangles; ++count)
    if (!shareTriangle())
      break;
  const llvm::LoopInfo &loops = freshLoops();
  const Uniformity before(*function, seeds);
  for (Loop *loop : loops.getLoopsInPreorder())
    if (!before.apart.contains(loop->getHeader()))
      countFromZero(*loop, evolution(), before);
  for (BasicBlock &block : *function)
    llvm::DeleteDeadPHIs(&block);
  if (!chooseWidth())
    return false;

  // Too few lanes count as none.
  auto *load = cast<Instruction>(lanes);
  llvm::IRBuilder<> builder(load->getNextNode());
  Value *isEnough = builder.CreateICmpUGE(load, builder.getInt64(width.least));
  lanes = builder.CreateSelect(isEnough, load, builder.getInt64(0));
  load->replaceUsesWithIf(
      lanes, [&](llvm::Use &use) { return use.getUser() != isEnough && use.getUser() != lanes; });
  const Blocks body =
      blocksBetween(load->getParent(), load->getParent()->getTerminator()->getSuccessor(1));
  widen(*function, Uniformity(*function, seeds), width.most,
        [&](const BasicBlock &block) -> Value * {
          if (!body.contains(const_cast<BasicBlock *>(&block)))
            return &block == census ? function->getArg(1) : cast<Value>(builder.getInt64(1));
          return width.least == width.most ? builder.getInt64(width.most) : lanes;
        });
  return true;
}

/// `repeats` is the number of the loop's iterations, less one.
void Iteration::addTo(Loop &outer, Value *repeats) {
  BasicBlock *header = outer.getHeader(), *latch = outer.getLoopLatch(),
             *exit = outer.getExitBlock();
  const auto carried = llvm::to_vector(llvm::make_pointer_range(header->phis()));
  PHINode *done = addCounter(outer.getLoopPreheader(), header, latch);
  BasicBlock *alone = header->splitBasicBlock(header->getFirstInsertionPt(), "alone");
  BasicBlock *together =
      BasicBlock::Create(header->getContext(), "together", header->getParent(), alone);
  header->getTerminator()->eraseFromParent();

  // What the loop leaves behind comes from its last iteration, which then runs alone.
  llvm::IRBuilder<> builder(header);
  const bool mayEnd = exit->phis().empty();
  Value *left = builder.CreateSub(builder.CreateZExt(repeats, done->getType()), done);
  left = builder.CreateAdd(left, builder.getInt64(mayEnd), "left");
  std::vector<Value *> arguments{
      llvm::PoisonValue::get(done->getType()),
      builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, left, builder.getInt64(width.most))};
  llvm::append_range(arguments, inputs);
  for (const auto &[phi, argument] : llvm::zip(carried, llvm::drop_begin(arguments, 2))) {
    if (steps.contains(phi))
      continue;
    argument =
        llvm::IRBuilder<>(&header->getParent()->front().front()).CreateAlloca(phi->getType());
    builder.CreateStore(phi, argument);
  }
  llvm::CallInst *ran = builder.CreateCall(function, arguments, "ran");
  builder.CreateCondBr(builder.CreateIsNull(ran), alone, together);

  builder.SetInsertPoint(together);
  done->addIncoming(builder.CreateAdd(done, ran), together);
  for (const auto &[phi, argument] : llvm::zip(carried, llvm::drop_begin(arguments, 2)))
    phi->addIncoming(steps.contains(phi) ? advance(builder, phi, ran, steps[phi])
                                         : builder.CreateLoad(phi->getType(), argument),
                     together);
  if (mayEnd)
    builder.CreateCondBr(builder.CreateICmpEQ(ran, left), exit, header);
  else
    builder.CreateBr(header);
  llvm::InlineFunctionInfo inlined;
  llvm::InlineFunction(*ran, inlined, false, nullptr, /*InsertLifetime=*/false);
}

/// Such a value passes from lane to lane in the last block, so only that may use it.
bool isHandedOnAtEnd(const PHINode &carried, const Loop &loop) {
  return llvm::all_of(carried.users(), [&](const llvm::User *user) {
    const auto *instruction = cast<Instruction>(user);
    return !loop.contains(instruction) ||
           (instruction->getParent() == loop.getLoopLatch() && !isa<PHINode>(instruction));
  });
}

} // namespace

bool runInStrips(Loop &loop, llvm::ScalarEvolution &evolution,
                 llvm::FunctionAnalysisManager &analyses) {
  constexpr size_t MostInstructions = 500;
  size_t instructions = 0;
  for (const BasicBlock *block : loop.blocks())
    instructions += block->size();
  const auto canCarry = [&](PHINode &carried) {
    return stepOf(carried, loop, evolution) || isHandedOnAtEnd(carried, loop);
  };
  const llvm::SCEV *repeats = evolution.getBackedgeTakenCount(&loop);
  if (instructions > MostInstructions || loop.getExitingBlock() != loop.getLoopLatch() ||
      !loop.getExitBlock() || !llvm::all_of(loop.getHeader()->phis(), canCarry) ||
      isa<llvm::SCEVCouldNotCompute>(repeats))
    return false;

  Iteration iteration(loop, evolution, analyses);
  if (!iteration.makeStrip())
    return false;
  Instruction *before = loop.getLoopPreheader()->getTerminator();
  Value *count = llvm::SCEVExpander(evolution, "strips").expandCodeFor(repeats, nullptr, before);
  iteration.addTo(loop, count);
  return true;
}

} // namespace ompc::lanes
