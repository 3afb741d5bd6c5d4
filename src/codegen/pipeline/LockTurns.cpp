// Where a warp runs in lockstep, a lane that has got a lock stands still until the others leave the
// loop in which they wait for it, and they never do. So the lanes take turns, from where one asks
// for a lock to where it holds none:
//
//   omp_set_lock(l);             for (turn = 0; turn < warp size; turn++) {
//   work();                ->      if (turn == lane) { omp_set_lock(l); work(); omp_unset_lock(l);
//   } omp_unset_lock(l);             syncwarp();
//                                }
//
// That is one of the orders that the lock allows, provided that the work waits at no barrier.
#include "codegen/pipeline/Passes.h"

#include "codegen/machine/Backend.h"
#include "codegen/pipeline/KernelEnvironment.h"
#include "frontend/library/Routines.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ompc {
namespace {

using llvm::BasicBlock, llvm::CallInst, llvm::Function, llvm::Instruction, llvm::Value;

bool calls(const Instruction &instruction, Routine::Property property) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->isDeclaration() && routineNamed(callee->getName()).has(property);
}

llvm::SmallVector<CallInst *> callsIn(Function &function, Routine::Property property) {
  llvm::SmallVector<CallInst *> found;
  for (Instruction &instruction : llvm::instructions(function))
    if (calls(instruction, property))
      found.push_back(cast<CallInst>(&instruction));
  return found;
}

/// A function that only sets locks, or only unsets them, becomes part of its callers.
void inlineWrappers(llvm::Module &module) {
  const Reach reach(module);
  for (bool changed = true; std::exchange(changed, false);)
    for (Function &function : module) {
      if (callsIn(function, Routine::TakesLock).empty() ==
              callsIn(function, Routine::ReleasesLock).empty() ||
          reach.isRecursive(function, Reach::Calls))
        continue;
      for (llvm::User *user : llvm::to_vector(function.users()))
        if (auto *call = dyn_cast<CallInst>(user); call && call->getCalledFunction() == &function) {
          llvm::InlineFunctionInfo unused;
          changed |= llvm::InlineFunction(*call, unused, false, nullptr, false).isSuccess();
        }
    }
  runPasses(module, "globaldce");
}

/// Those that may come to a barrier. Null stands for a call through a pointer.
Functions functionsThatWait(llvm::Module &module) {
  const Reach reach(module);
  Function *barrier = findEntry(module, Entry::Barrier);
  Functions waiting = barrier ? reach.leadingTo(barrier, Reach::SameThread) : Functions();
  if (llvm::any_of(reach.addressTaken, [&](Function *each) { return waiting.contains(each); }))
    waiting.insert(nullptr);
  return waiting;
}

/// What `value` is if `test` returns `result`, or null if that does not settle it.
llvm::Constant *valueIf(Value *value, CallInst &test, int result) {
  auto *step = dyn_cast<Instruction>(value);
  if (step == &test)
    return llvm::ConstantInt::get(test.getType(), result);
  if (!isa_and_present<llvm::CmpInst, llvm::BinaryOperator, llvm::CastInst>(step))
    return dyn_cast<llvm::Constant>(value);
  const auto operands = llvm::map_to_vector(
      step->operands(), [&](Value *operand) { return valueIf(operand, test, result); });
  return llvm::is_contained(operands, nullptr)
             ? nullptr
             : llvm::ConstantFoldInstOperands(step, operands, test.getDataLayout());
}

/// What is known of a function's calls.
struct Facts {
  void noteTest(CallInst &test) {
    auto *branch = dyn_cast<llvm::BranchInst>(test.getParent()->getTerminator());
    if (!branch || !branch->isConditional())
      return;
    const llvm::Constant *ifFailed = valueIf(branch->getCondition(), test, 0);
    if (ifFailed && ifFailed != valueIf(branch->getCondition(), test, 1))
      failures[&test] = ifFailed->isNullValue() ? 1 : 0;
  }

  const Functions &waiting;
  /// For each test of a lock on which its block branches, the successor that has not got the lock.
  llvm::DenseMap<CallInst *, unsigned> failures;
};

/// The code that a lane runs from one request for a lock until it holds none.
struct Turn {
  /// False unless each block is entered from within, and always with the same number of locks.
  bool find(BasicBlock *first, const Facts &facts);
  bool follow(BasicBlock *block, int held, const Facts &facts);

  /// With the locks that are held at the start of each.
  llvm::MapVector<BasicBlock *, int> blocks;
  llvm::SmallVector<llvm::Use *> exits;
};

bool Turn::follow(BasicBlock *block, int held, const Facts &facts) {
  BasicBlock *withoutLock = nullptr;
  for (Instruction &instruction : *block) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (isa<llvm::ReturnInst>(instruction) ||
        (call && facts.waiting.contains(call->getCalledFunction())))
      return false;
    held += calls(instruction, Routine::TakesLock) - calls(instruction, Routine::ReleasesLock);
    if (!calls(instruction, Routine::TakesLock) || call->getType()->isVoidTy())
      continue;
    if (!facts.failures.contains(call))
      return false;
    withoutLock = block->getTerminator()->getSuccessor(facts.failures.lookup(call));
  }
  for (llvm::Use &edge : block->getTerminator()->operands()) {
    auto *next = dyn_cast<BasicBlock>(edge);
    const int stillHeld = held - (next == withoutLock);
    if (next && stillHeld == 0)
      exits.push_back(&edge);
    else if (next && blocks.insert({next, stillHeld}).first->second != stillHeld)
      return false;
  }
  return true;
}

bool Turn::find(BasicBlock *first, const Facts &facts) {
  blocks[first] = 0;
  for (size_t next = 0; next < blocks.size(); ++next)
    if (const auto [block, held] = blocks.begin()[next]; !follow(block, held, facts))
      return false;
  return llvm::all_of(llvm::drop_begin(blocks.keys()), [&](BasicBlock *block) {
    return llvm::all_of(llvm::predecessors(block),
                        [&](BasicBlock *before) { return blocks.contains(before); });
  });
}

/// Builds the loop. A lane notes by which exit it has left its turn, and goes on there afterwards.
void repeatForEachLane(const Turn &turn, unsigned warpSize) {
  BasicBlock *first = turn.blocks.front().first, *before = first->getSinglePredecessor();
  const auto newBlock = [&](const char *name) {
    return BasicBlock::Create(first->getContext(), name, first->getParent());
  };
  BasicBlock *head = newBlock("turn"), *next = newBlock("turn.next"), *end = newBlock("turn.end");
  llvm::IRBuilder<> builder(&first->getParent()->getEntryBlock().front());
  llvm::Type *integer = builder.getInt32Ty();
  Value *exitTaken = builder.CreateAlloca(integer, nullptr, "exit");
  builder.SetInsertPoint(before->getTerminator());
  Value *lanes = callEntry(builder, Entry::ActiveLanes), *lane = callEntry(builder, Entry::Lane);
  before->getTerminator()->setSuccessor(0, head);

  builder.SetInsertPoint(head);
  llvm::PHINode *number = builder.CreatePHI(integer, 2, "turn");
  builder.CreateCondBr(builder.CreateICmpEQ(number, lane), first, next);
  builder.SetInsertPoint(next);
  callEntry(builder, Entry::SyncLanes, lanes);
  Value *following = builder.CreateAdd(number, builder.getInt32(1));
  number->addIncoming(builder.getInt32(0), before);
  number->addIncoming(following, next);
  builder.CreateCondBr(builder.CreateICmpULT(following, builder.getInt32(warpSize)), head, end);

  builder.SetInsertPoint(end);
  BasicBlock *never = newBlock("turn.never");
  llvm::SwitchInst *onward = builder.CreateSwitch(builder.CreateLoad(integer, exitTaken), never);
  llvm::IRBuilder<>(never).CreateUnreachable();
  for (llvm::Use *exit : turn.exits) {
    llvm::ConstantInt *which = builder.getInt32(onward->getNumCases());
    onward->addCase(which, cast<BasicBlock>(*exit));
    builder.SetInsertPoint(newBlock("turn.exit"));
    builder.CreateStore(which, exitTaken);
    builder.CreateBr(next);
    exit->set(builder.GetInsertBlock());
  }
}

/// Returns the request for a lock that cannot be given turns, if there is one.
CallInst *takeTurns(Function &function, const Functions &waiting, unsigned warpSize) {
  // The result of a test must lead to its branch through registers.
  runPasses(function, "sroa,early-cse,simplifycfg");
  for (CallInst *call : callsIn(function, Routine::ReleasesLock))
    call->getParent()->splitBasicBlock(call->getNextNode(), "unlocked");
  const llvm::SmallVector<CallInst *> requests = callsIn(function, Routine::TakesLock);
  for (CallInst *call : requests)
    call->getParent()->splitBasicBlock(call, "lock");
  Facts facts(waiting);
  for (CallInst *call : requests)
    facts.noteTest(*call);
  // With no value living beyond its block, the edges can be changed freely.
  runPasses(function, "reg2mem");

  llvm::DenseSet<BasicBlock *> inTurns;
  llvm::SmallVector<Turn> turns;
  for (BasicBlock *block : llvm::ReversePostOrderTraversal(&function)) {
    const auto isHere = [&](const CallInst *call) { return call->getParent() == block; };
    const auto *request = llvm::find_if(requests, isHere);
    if (request == requests.end() || inTurns.contains(block))
      continue;
    if (!turns.emplace_back().find(block, facts))
      return *request;
    inTurns.insert_range(turns.back().blocks.keys());
  }
  for (const Turn &turn : turns)
    repeatForEachLane(turn, warpSize);
  return nullptr;
}

[[noreturn]] void refuse(const CallInst &request, const Target &target, Diagnostics &diagnostics) {
  const Function &routine = *request.getCalledFunction();
  const llvm::DILocation *line = request.getDebugLoc();
  const std::string which =
      line ? llvm::formatv("it is the one at {0}:{1}", line->getFilename(), line->getLine()).str()
           : "this is its first call; compile with -g to see which one it is";
  throw diagnostics
      .error("lock-in-lockstep"_id, placeOfUse(routine, diagnostics.sources),
             "the lanes of {0} run in lockstep, and could wait for ever after a call of '{1}'",
             target.name, routine.getName())
      .note({}, "{0}", which)
      .note({}, "unset the lock on every path from there, in the same function and before any "
                "barrier; or use '#pragma omp critical'");
}

} // namespace

void takeTurnsAtLocks(llvm::Module &module, const Target &target, Diagnostics *diagnostics) {
  const auto asksForLock = [](Function &function) {
    // One thread alone runs a generic kernel's own code.
    return !isGenericKernel(function) && !callsIn(function, Routine::TakesLock).empty();
  };
  if (llvm::none_of(module, asksForLock))
    return;
  inlineWrappers(module);
  const Functions waiting = functionsThatWait(module);
  for (Function &function : llvm::make_filter_range(module, asksForLock))
    if (const CallInst *request = takeTurns(function, waiting, target.warpSize());
        request && diagnostics)
      refuse(*request, target, *diagnostics);
}

} // namespace ompc
