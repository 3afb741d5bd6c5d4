// Keeps AMD's code within what HIP and LLVM's AMDGPU back end get right.
//
// The back end scales a dynamic `alloca` wrongly by the size of a wavefront, and HIP 6.3 gives a
// kernel that has one only 16 KiB of stack. So a function keeps its variable-length arrays in a
// room of fixed size, and the runtime takes those that do not fit from the heap:
//
//   %mark = call @llvm.stacksave()             %mark = load i32, ptr %arrays
//   %v = alloca i8, i64 %n, align 16     ->    %v = call @__ompc_push_array(%arrays, %room, ...,
//   %n) call @llvm.stackrestore(%mark)             call @__ompc_pop_arrays(%arrays, %mark)
#include "codegen/pipeline/Passes.h"

#include "abi/Kernel.h"
#include "codegen/pipeline/KernelEnvironment.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {
namespace {

using llvm::AllocaInst, llvm::Function, llvm::Instruction, llvm::Value;

template <class Kind> llvm::SmallVector<Kind *> allIn(Function &function) {
  llvm::SmallVector<Kind *> found;
  for (Instruction &instruction : llvm::instructions(function))
    if (auto *one = dyn_cast<Kind>(&instruction))
      found.push_back(one);
  return found;
}

/// Puts a generic address in the place of one on the stack, which is only cast or accessed.
void useGeneric(Instruction &onStack, Value *generic) {
  for (llvm::Use &use : llvm::make_early_inc_range(onStack.uses())) {
    auto *user = cast<Instruction>(use.getUser());
    if (isa<llvm::AddrSpaceCastInst>(user)) {
      user->replaceAllUsesWith(generic);
      user->eraseFromParent();
    } else if (isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(
                   user)) {
      use.set(generic);
    } else {
      llvm::report_fatal_error("an address on an AMD GPU's stack has an unknown use");
    }
  }
  onStack.eraseFromParent();
}

/// OpenMPOpt narrows each access that it can follow to the stack, where an array may not stay.
void widenAccesses(Function &function) {
  const unsigned stack = function.getDataLayout().getAllocaAddrSpace();
  const auto casts = llvm::to_vector(llvm::make_filter_range(
      allIn<llvm::AddrSpaceCastInst>(function),
      [&](const llvm::AddrSpaceCastInst *cast) { return cast->getDestAddressSpace() == stack; }));
  for (llvm::AddrSpaceCastInst *cast : casts)
    useGeneric(*cast, cast->getPointerOperand());
}

/// `arrays` starts with the mark that stands for the stack pointer.
void replaceStackPointer(Function &function, Value *arrays) {
  for (llvm::IntrinsicInst *call : allIn<llvm::IntrinsicInst>(function)) {
    llvm::IRBuilder<> builder(call);
    llvm::Type *mark = builder.getInt32Ty();
    if (call->getIntrinsicID() == llvm::Intrinsic::stacksave)
      call->replaceAllUsesWith(
          builder.CreateIntToPtr(builder.CreateLoad(mark, arrays, "mark"), call->getType()));
    else if (call->getIntrinsicID() == llvm::Intrinsic::stackrestore)
      callEntry(builder, Entry::PopArrays,
                {arrays, builder.CreatePtrToInt(call->getArgOperand(0), mark)});
    else
      continue;
    call->eraseFromParent();
  }
  for (llvm::ReturnInst *end : allIn<llvm::ReturnInst>(function)) {
    llvm::IRBuilder<> builder(end);
    callEntry(builder, Entry::PopArrays, {arrays, builder.getInt32(0)});
  }
}

void replaceArrays(Function &function, bool isShortOfStack) {
  llvm::SmallVector<AllocaInst *> slots = allIn<AllocaInst>(function);
  llvm::erase_if(slots, std::mem_fn(&AllocaInst::isStaticAlloca));
  if (slots.empty())
    return;
  const uint64_t roomBytes =
      isShortOfStack ? 0 : std::min<size_t>(slots.size(), 4) * abi::LargestCopyOnStack;
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  const auto reserve = [&](llvm::Type *type, const char *name) {
    AllocaInst *slot = builder.CreateAlloca(type, nullptr, name);
    slot->setAlignment(llvm::Align(16));
    return builder.CreateAddrSpaceCast(slot, builder.getPtrTy());
  };
  llvm::Type *state = llvm::StructType::get(builder.getInt32Ty(), builder.getPtrTy());
  Value *arrays = reserve(state, "arrays");
  Value *room = reserve(llvm::ArrayType::get(builder.getInt8Ty(), roomBytes), "room");
  builder.CreateStore(llvm::Constant::getNullValue(state), arrays);

  for (AllocaInst *slot : slots) {
    builder.SetInsertPoint(slot);
    Value *bytes = builder.CreateMul(
        builder.CreateZExt(slot->getArraySize(), builder.getInt64Ty()),
        builder.getInt64(function.getDataLayout().getTypeAllocSize(slot->getAllocatedType())));
    useGeneric(*slot, callEntry(builder, Entry::PushArray,
                                {arrays, room, builder.getInt64(roomBytes), bytes,
                                 builder.getInt64(slot->getAlign().value())}));
  }
  replaceStackPointer(function, arrays);
}

void replaceTraps(Function &function) {
  for (llvm::IntrinsicInst *call : allIn<llvm::IntrinsicInst>(function))
    if (call->getIntrinsicID() == llvm::Intrinsic::trap) {
      llvm::IRBuilder<> builder(call);
      callEntry(builder, Entry::Trap);
      call->eraseFromParent();
    }
}

/// A thread that runs past its stack writes into another's, and nothing else would notice.
void checkOpenStacks(llvm::Module &module) {
  Function *check = findEntry(module, Entry::CheckStack);
  llvm::removeFromUsedLists(module, [&](const llvm::Constant *used) { return used == check; });
  const Reach reach(module);
  Functions checked;
  for (Function *kernel : reach.kernels)
    if (hasOpenStack(*kernel, reach, {Target::Kind::Amd}))
      checked.insert_range(reach.from(kernel));
  checked.remove_if([&](Function *each) { return each == check || each->isDeclaration(); });
  for (Function *function : checked) {
    llvm::IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    builder.CreateCall(check)->setCallingConv(check->getCallingConv());
  }
  // The check reads the stack's size from the launch's packet.
  for (Function *function : reach.leadingTo(checked.getArrayRef()))
    function->removeFnAttr("amdgpu-no-dispatch-ptr");
  check->removeDeadConstantUsers();
  if (check->use_empty())
    check->eraseFromParent();
}

} // namespace

void adaptToAmd(llvm::Module &module) {
  const Reach reach(module);
  Functions shortOfStack;
  for (Function *kernel : reach.kernels)
    // The workers of a generic kernel may come to call their regions through a pointer.
    if (isGenericKernel(*kernel) || hasOpenStack(*kernel, reach, {Target::Kind::Amd}))
      shortOfStack.insert_range(reach.from(kernel));
  for (Function &function : module) {
    widenAccesses(function);
    replaceArrays(function, shortOfStack.contains(&function));
    replaceTraps(function);
  }
  // Only the optimised code shows who must call it.
  llvm::appendToCompilerUsed(module, declareEntry(module, Entry::CheckStack));
}

void prepareForHip(llvm::Module &module) {
  checkOpenStacks(module);
  // Where LLVM has not ruled these out, HIP provides them, or refuses the kernel if it cannot.
  for (Function &function : module)
    for (const char *service :
         {"hostcall-ptr", "heap-ptr", "default-queue", "completion-action", "multigrid-sync-arg"})
      if (!function.isDeclaration())
        function.addFnAttr(std::string("amdgpu-no-") + service);
}

} // namespace ompc
