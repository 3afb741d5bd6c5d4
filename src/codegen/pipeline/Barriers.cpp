// The compiler puts a barrier at each end of a parallel region and of a guard, since it cannot see
// what lies around them. Once all is inlined, this pass can:
//
//   barrier;  tile[thread] = a[thread];            tile[thread] = a[thread];
//   barrier;  barrier;                        ->   barrier;
//   b[thread] = tile[last - thread];  barrier;     b[thread] = tile[last - thread];
//
// Such a barrier is needed only if one thread may write, on one side of it, what another touches on
// the other side, before either meets the next barrier or the kernel's end. That holds because all
// threads meet it in the same place. They may meet a barrier of the user's in different copies of
// an inlined function, so those all stay.
#include "codegen/pipeline/Passes.h"

#include <llvm/Analysis/MemoryLocation.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>

namespace ompc {
namespace {

using llvm::BasicBlock, llvm::Instruction, llvm::Value;

/// The virtual GPU keeps a parallel region's own barriers, so that it can name one that hangs.
bool isWholeTeamsBarrier(const Instruction &instruction) {
  const Entry entry = entryCalledBy(&instruction);
  if (entry == Entry::VgpuSyncThreads || entry == Entry::VgpuFold)
    return entryCalledBy(instruction.getOperand(0)) == Entry::VgpuThreads;
  return entry == Entry::CompilersBarrier || entry == Entry::SyncTeam;
}

bool isThreadNumber(const Value *value) {
  const auto *intrinsic = dyn_cast<llvm::IntrinsicInst>(value);
  return intrinsic
             ? llvm::is_contained<llvm::Intrinsic::ID>({llvm::Intrinsic::nvvm_read_ptx_sreg_tid_x,
                                                        llvm::Intrinsic::amdgcn_workitem_id_x},
                                                       intrinsic->getIntrinsicID())
             : entryCalledBy(value) == Entry::VgpuThread;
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
         isThreadNumber(thread);
}

/// How a stretch of code uses some memory.
struct Use {
  void add(const Use &other) {
    isRead |= other.isRead;
    isWritten |= other.isWritten;
    isReadByOthers |= other.isReadByOthers;
    isWrittenByOthers |= other.isWrittenByOthers;
  }
  /// Thread 0's accesses are in order among themselves.
  bool mayRaceWith(const Use &other) const {
    return (isWrittenByOthers && (other.isRead || other.isWritten)) ||
           (isReadByOthers && other.isWritten);
  }
  bool conflictsWith(const Use &other) const {
    return mayRaceWith(other) || other.mayRaceWith(*this);
  }

  /// By any thread, and by one that may not be thread 0.
  bool isRead = false, isWritten = false, isReadByOthers = false, isWrittenByOthers = false;
};

/// Each variable in team-shared memory is told apart from the others, and from global memory.
struct Accesses {
  bool conflictWith(const Accesses &other) const {
    return unknown.conflictsWith(other.reachable) || reachable.conflictsWith(other.unknown) ||
           global.conflictsWith(other.global) || llvm::any_of(shared, [&](auto &each) {
             return each.second.conflictsWith(other.shared.lookup(each.first));
           });
  }

  llvm::SmallDenseMap<const llvm::GlobalVariable *, Use> shared;
  Use global;
  /// Through pointers that could not be followed, and to all that such a pointer may lead to.
  Use unknown, reachable;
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
      for (; at && !isWholeTeamsBarrier(*at); at = next(at))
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
    const Use use{!writes, writes, !writes && !isFirsts, writes && !isFirsts};
    const auto location = llvm::MemoryLocation::getOrNone(&instruction);
    const auto *call = dyn_cast<llvm::CallInst>(&instruction);
    if (location)
      note(location->Ptr, use, accesses);
    if (call && call->onlyAccessesArgMemory()) {
      for (const Value *argument : call->args())
        if (argument->getType()->isPointerTy())
          note(argument, use, accesses);
    } else if (!location || instruction.isAtomic()) {
      accesses.unknown.add(use);
      accesses.reachable.add(use);
    }
  }

  void note(const Value *pointer, Use use, Accesses &accesses) {
    llvm::SmallVector<const Value *> objects;
    llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
    for (const Value *object : objects) {
      const auto *variable = dyn_cast<llvm::GlobalVariable>(object);
      if (isa<llvm::AllocaInst>(object) || (variable && variable->isConstant()))
        continue;
      const bool isShared = variable && variable->getAddressSpace() == SharedAddressSpace;
      if (isShared)
        accesses.shared[variable].add(use);
      else if (variable || isa<llvm::Argument>(object))
        accesses.global.add(use);
      else
        accesses.unknown.add(use);
      if (!isShared || escapes(*variable))
        accesses.reachable.add(use);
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

void removeNeedlessBarriers(llvm::Module &module) {
  for (llvm::Function &kernel : llvm::make_filter_range(module, isLean)) {
    BarrierRemover remover(kernel);
    for (Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(kernel)))
      if (entryCalledBy(&instruction) == Entry::CompilersBarrier && !remover.isNeeded(instruction))
        instruction.eraseFromParent();
  }
}

} // namespace ompc
