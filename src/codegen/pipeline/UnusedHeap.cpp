// The runtime turns to the heap when its stack in shared memory is full, so nearly every kernel
// that has a parallel region seems to need one, and a GPU's heap is large. Where that stack cannot
// fill up and nothing else allocates, the runtime gets a heap that is always empty:
//
//   define ptr @__ompc_heap_allocate(i64 %bytes) {     ->     ... alwaysinline { ret ptr null }
#include "codegen/pipeline/KernelEnvironment.h"
#include "codegen/pipeline/Passes.h"

namespace ompc {
namespace {

using llvm::CallInst, llvm::Function;

/// What the argument takes of the shared stack at most, as so many items of `itemBytes`.
uint64_t roomFor(const llvm::Value *count, uint64_t itemBytes) {
  constexpr uint64_t Padding = 16, TooMuch = abi::SharedStackBytes;
  const auto *known = dyn_cast<llvm::ConstantInt>(count);
  return (known ? known->getLimitedValue(TooMuch) : TooMuch) * itemBytes + Padding;
}

/// The stack holds the locals of a kernel's own serial code, and the captures of one region.
bool sharedStackSuffices(llvm::Module &module) {
  constexpr unsigned CaptureCount = 8;
  uint64_t captures = 0;
  for (const CallInst *fork : callsOf(module, Entry::Parallel))
    captures = std::max(captures, roomFor(fork->getArgOperand(CaptureCount), sizeof(void *)));

  llvm::DenseMap<Function *, uint64_t> locals;
  for (const Entry entry : {Entry::AllocateShared, Entry::AllocateSharedByAll})
    for (CallInst *call : callsOf(module, entry)) {
      Function &owner = *call->getFunction();
      const bool isMainThreads =
          entry == Entry::AllocateShared ? isGenericKernel(owner) : owner.hasKernelCallingConv();
      locals[&owner] += roomFor(call->getArgOperand(0), 1);
      if (!isMainThreads || locals[&owner] + captures > abi::SharedStackBytes)
        return false;
    }
  return captures <= abi::SharedStackBytes;
}

bool mayUseHeap(llvm::Module &module, llvm::Module &runtime) {
  const Functions users = Reach(runtime).leadingTo(
      {findEntry(runtime, Entry::HeapAllocate), findEntry(runtime, Entry::HeapRelease)},
      Reach::Calls);
  const Entry ofSharedStack[] = {Entry::Parallel, Entry::AllocateShared, Entry::FreeShared,
                                 Entry::AllocateSharedByAll, Entry::FreeSharedByAll};
  return !sharedStackSuffices(module) || llvm::any_of(users, [&](const Function *user) {
    const Function *declared = module.getFunction(user->getName());
    return declared && !declared->use_empty() && !llvm::is_contained(ofSharedStack, entryOf(*user));
  });
}

void makeEmpty(Function &function) {
  function.deleteBody();
  function.setAttributes({});
  function.addFnAttr(llvm::Attribute::AlwaysInline);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function.getContext(), "entry", &function));
  llvm::Type *result = function.getReturnType();
  builder.CreateRet(result->isVoidTy() ? nullptr : llvm::Constant::getNullValue(result));
}

} // namespace

void leaveOutUnusedHeap(llvm::Module &module, llvm::Module &runtime, bool isWholeProgram) {
  llvm::cantFail(runtime.materializeAll());
  const bool isUnused = isWholeProgram && !mayUseHeap(module, runtime);
  for (const Entry entry : {Entry::HeapAllocate, Entry::HeapRelease}) {
    Function &function = *findEntry(runtime, entry);
    function.removeFnAttr(llvm::Attribute::NoInline); // It had to stay a call only until now.
    if (isUnused)
      makeEmpty(function);
  }
}

} // namespace ompc
