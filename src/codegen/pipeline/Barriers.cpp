// The runtime puts a barrier at each end of a parallel region and of a guard, since it cannot see
// what lies around them. A barrier is needed only if one thread may write, on one side of it, what
// another touches on the other side, before either meets the next barrier or the kernel's end.
#include "codegen/pipeline/Passes.h"

#include <llvm/Analysis/MemoryLocation.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>

namespace ompc {
namespace {

using llvm::BasicBlock, llvm::Instruction, llvm::Value;

bool calls(const Value *value, std::initializer_list<llvm::StringRef> names) {
  const auto *call = dyn_cast<llvm::CallInst>(value);
  return call && llvm::is_contained(names, call->getCalledOperand()->getName());
}

bool isRemovable(const Instruction &instruction) {
  return calls(&instruction, {"__ompc_sync_team"});
}

/// The virtual GPU keeps a parallel region's own barriers, so that it can name one that hangs.
bool isBarrier(const Instruction &instruction) {
  return isRemovable(instruction) ||
         (calls(&instruction, {"__ompc_vgpu_sync_threads", "__ompc_fold_threads"}) &&
          calls(instruction.getOperand(0), {"__ompc_vgpu_threads"}));
}

/// Whether only thread 0 comes to the branch's `successor`.
bool admitsOnlyFirstThread(const BasicBlock &block, const BasicBlock &successor) {
  using namespace llvm::PatternMatch;
  Value *thread;
  BasicBlock *then, *otherwise;
  llvm::CmpPredicate test;
  return match(block.getTerminator(),
               m_Br(m_ICmp(test, m_Value(thread), m_Zero()), then, otherwise)) &&
         llvm::ICmpInst::isEquality(test) && then != otherwise &&
         &successor == (test == llvm::CmpInst::ICMP_EQ ? then : otherwise) &&
         calls(thread, {"llvm.nvvm.read.ptx.sreg.tid.x", "llvm.amdgcn.workitem.id.x",
                        "__ompc_vgpu_thread"});
}

/// How a stretch of code touches some memory.
struct Touch {
  void add(const Touch &other) { bits |= other.bits; }
  /// Thread 0's accesses are in order among themselves.
  bool conflictsWith(const Touch &other) const {
    return (bits & AnyWrites && other.bits) || (bits && other.bits & AnyWrites) ||
           (bits & FirstWrites && other.bits & AnyReads) ||
           (bits & AnyReads && other.bits & FirstWrites);
  }

  enum { FirstReads = 1, FirstWrites = 2, AnyReads = 4, AnyWrites = 8 };
  unsigned bits = 0;
};

/// Each variable in team-shared memory is told apart from the others, and from global memory.
struct Accesses {
  bool conflictWith(const Accesses &other) const {
    return unknown.conflictsWith(other.reachable) || reachable.conflictsWith(other.unknown) ||
           llvm::any_of(byObject, [&](auto &each) {
             return each.second.conflictsWith(other.byObject.lookup(each.first));
           });
  }

  /// Null stands for global memory.
  llvm::SmallDenseMap<const Value *, Touch> byObject;
  /// Through pointers that could not be followed, and to all that such a pointer may lead to.
  Touch unknown, reachable;
};

class BarrierRemover {
public:
  explicit BarrierRemover(llvm::Function &kernel) {
    const llvm::DominatorTree dominators(kernel);
    for (const llvm::DomTreeNode *node : llvm::depth_first(dominators.getRootNode())) {
      const BasicBlock *block = node->getBlock(), *before = block->getSinglePredecessor();
      if ((node->getIDom() && firstThreadOnly.contains(node->getIDom()->getBlock())) ||
          (before && admitsOnlyFirstThread(*before, *block)))
        firstThreadOnly.insert(block);
    }
  }

  bool isNeeded(const Instruction &barrier) {
    return beside(barrier, true).conflictWith(beside(barrier, false));
  }

private:
  /// All that a thread may do between this barrier and the nearest others, in one direction.
  Accesses beside(const Instruction &barrier, bool isAfter) {
    Accesses found;
    const auto next = [&](const Instruction *at) {
      return isAfter ? at->getNextNode() : at->getPrevNode();
    };
    llvm::SmallPtrSet<const BasicBlock *, 16> seen;
    llvm::SmallVector<std::pair<const BasicBlock *, const Instruction *>> starts{
        {barrier.getParent(), next(&barrier)}};
    const auto enter = [&](const BasicBlock *block) {
      if (seen.insert(block).second)
        starts.emplace_back(block, isAfter ? &block->front() : &block->back());
    };
    while (!starts.empty()) {
      auto [block, at] = starts.pop_back_val();
      for (; at && !isBarrier(*at); at = next(at))
        note(*at, found);
      if (!at && isAfter)
        llvm::for_each(llvm::successors(block), enter);
      else if (!at)
        llvm::for_each(llvm::predecessors(block), enter);
    }
    return found;
  }

  /// What the other threads compute from the value is thrown away.
  bool mattersToFirstThreadOnly(const Instruction &value, unsigned depth = 6) const {
    return firstThreadOnly.contains(value.getParent()) ||
           (depth > 0 && llvm::all_of(value.users(), [&](const llvm::User *user) {
              const auto &use = *cast<Instruction>(user);
              return !isa<llvm::PHINode>(use) && (firstThreadOnly.contains(use.getParent()) ||
                                                  (llvm::isSafeToSpeculativelyExecute(&use) &&
                                                   mattersToFirstThreadOnly(use, depth - 1)));
            }));
  }

  void note(const Instruction &instruction, Accesses &accesses) {
    // Shuffles touch no memory, though they are declared to.
    const auto *intrinsic = dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!instruction.mayReadOrWriteMemory() ||
        (intrinsic && intrinsic->onlyAccessesInaccessibleMemory()))
      return;
    const bool writes = instruction.mayWriteToMemory();
    // An atomic may speak to another team, and count on the flush that the barrier implies.
    const bool isFirsts =
        !instruction.isAtomic() && (writes ? firstThreadOnly.contains(instruction.getParent())
                                           : mattersToFirstThreadOnly(instruction));
    const Touch touch{unsigned(writes ? Touch::FirstWrites : Touch::FirstReads)
                      << (isFirsts ? 0 : 2)};
    const auto location = llvm::MemoryLocation::getOrNone(&instruction);
    const auto *call = dyn_cast<llvm::CallInst>(&instruction);
    if (location)
      note(location->Ptr, touch, accesses);
    if (location && !instruction.isAtomic())
      return;
    if (!call || !call->onlyAccessesArgMemory())
      return note(nullptr, touch, accesses);
    for (const Value *argument : call->args())
      if (argument->getType()->isPointerTy())
        note(argument, touch, accesses);
  }

  /// A null pointer may lead anywhere.
  void note(const Value *pointer, Touch touch, Accesses &accesses) {
    constexpr unsigned SharedAddressSpace = 3;
    llvm::SmallVector<const Value *> objects(!pointer, nullptr);
    if (pointer)
      llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
    for (const Value *object : objects) {
      const auto *variable = dyn_cast_if_present<llvm::GlobalVariable>(object);
      if (isa_and_present<llvm::AllocaInst>(object) || (variable && variable->isConstant()))
        continue;
      const bool isShared = variable && variable->getAddressSpace() == SharedAddressSpace;
      (variable || isa_and_present<llvm::Argument>(object)
           ? accesses.byObject[isShared ? variable : nullptr]
           : accesses.unknown)
          .add(touch);
      if (!isShared || escapes(*variable))
        accesses.reachable.add(touch);
    }
  }

  /// Its address is passed on, or other functions name it.
  bool escapes(const llvm::GlobalVariable &variable) {
    const auto [known, isNew] = escaping.try_emplace(&variable);
    if (llvm::GlobalStatus status; isNew)
      known->second =
          llvm::GlobalStatus::analyzeGlobal(&variable, status) || isNamedByCallee(variable);
    return known->second;
  }

  static bool isNamedByCallee(const Value &value) {
    return llvm::any_of(value.users(), [](const llvm::User *user) {
      const auto *instruction = dyn_cast<Instruction>(user);
      return instruction ? !instruction->getFunction()->hasKernelCallingConv()
                         : isNamedByCallee(*user);
    });
  }

  llvm::DenseSet<const BasicBlock *> firstThreadOnly;
  llvm::DenseMap<const Value *, bool> escaping;
};

} // namespace

void removeNeedlessBarriers(llvm::Function &kernel) {
  BarrierRemover remover(kernel);
  for (Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(kernel)))
    if (isRemovable(instruction) && !remover.isNeeded(instruction))
      instruction.eraseFromParent();
}

} // namespace ompc
