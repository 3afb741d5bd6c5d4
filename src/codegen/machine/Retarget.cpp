// Turns the GPU code of `vgpu` and `cpu` into a library for the host's processor:
//
//   @tile = addrspace(3) global ...             @tile = thread_local global ...
//   define ptx_kernel void @k(ptr %a)      ->   define void @k(ptr %arguments)
//   %flag = load atomic i32, ptr %a             %flag = load atomic i32, ptr %a
//                                               call void @__ompc_vgpu_poll(%flag)
//
// Little needs to change, since all that differs between machines is in the runtime's arch layer.
#include "codegen/machine/Adaptations.h"

#include "abi/VirtualGpu.h"
#include "codegen/machine/Processor.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

namespace ompc {
namespace {

using llvm::cast, llvm::dyn_cast, llvm::isa;
using llvm::Function, llvm::GlobalValue, llvm::Instruction, llvm::Value;

/// A team stays on one host thread, and a host thread runs one team at a time.
void makeThreadLocal(llvm::GlobalVariable &shared) {
  auto *local = new llvm::GlobalVariable(*shared.getParent(), shared.getValueType(), false,
                                         GlobalValue::InternalLinkage,
                                         llvm::Constant::getNullValue(shared.getValueType()), "",
                                         nullptr, GlobalValue::LocalDynamicTLSModel);
  local->takeName(&shared);
  local->setAlignment(shared.getAlign());
  llvm::convertUsersOfConstantsToInstructions(&shared);
  shared.removeDeadConstantUsers();

  llvm::DenseMap<Function *, Value *> addresses;
  for (llvm::Use &use : llvm::make_early_inc_range(shared.uses())) {
    Function *function = cast<Instruction>(use.getUser())->getFunction();
    Value *&address = addresses[function];
    if (!address) {
      llvm::IRBuilder<> builder(&function->getEntryBlock(),
                                function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      address =
          builder.CreateAddrSpaceCast(builder.CreateThreadLocalAddress(local), shared.getType());
    }
    use.set(address);
  }
  shared.eraseFromParent();
}

bool mayBeAwaited(const Instruction &instruction) {
  if (const auto *load = dyn_cast<llvm::LoadInst>(&instruction))
    return load->isAtomic() ||
           (load->isVolatile() && load->getType()->isIntOrPtrTy() &&
            !isa<llvm::AllocaInst>(llvm::getUnderlyingObject(load->getPointerOperand())));
  return isa<llvm::AtomicCmpXchgInst, llvm::AtomicRMWInst>(instruction) && !instruction.use_empty();
}

/// Nothing interrupts a fiber. One that spins on memory must give way, or it would spin for ever.
void addPoll(Instruction &read) {
  llvm::IRBuilder<> builder(read.getNextNode());
  const bool isSwap = isa<llvm::AtomicCmpXchgInst>(read);
  Value *seen = isSwap ? builder.CreateExtractValue(&read, 0) : &read;
  const llvm::TypeSize bits = read.getDataLayout().getTypeSizeInBits(seen->getType());
  seen = builder.CreateZExtOrTrunc(builder.CreateBitOrPointerCast(seen, builder.getIntNTy(bits)),
                                   builder.getInt64Ty());
  if (isSwap)
    seen = builder.CreateSelect(builder.CreateExtractValue(&read, 1),
                                builder.getInt64(abi::WroteMemory), seen);
  callEntry(builder, Entry::VgpuPoll, seen);
}

void retarget(Function &function, const Target &target, const CodegenOptions &options) {
  bool mayMeetBarrier = false;
  for (Instruction &instruction : llvm::instructions(function)) {
    if (auto *call = dyn_cast<llvm::CallInst>(&instruction)) {
      mayMeetBarrier |= call->isConvergent();
      call->removeFnAttr(llvm::Attribute::Convergent);
    }
    if (instruction.isAtomic())
      llvm::setAtomicSyncScopeID(&instruction, llvm::SyncScope::System);
  }
  // `restrict` speaks of one thread. LLVM would take it to say that no other writes during a
  // barrier. The plan has allowed for that in a kernel's own arguments.
  for (llvm::Argument &argument : function.args())
    if (mayMeetBarrier && target.kind == Target::Kind::VirtualGpu &&
        !function.hasKernelCallingConv())
      argument.removeAttr(llvm::Attribute::NoAlias);
  if (options.debugInfo)
    function.setUWTableKind(llvm::UWTableKind::Default);
}

/// Each thread of the grid starts in a function of the kernel's name, with the arguments in an
/// array.
void addEntry(Function &kernel) {
  llvm::Module &module = *kernel.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  llvm::PointerType *pointer = builder.getPtrTy();
  const std::string name = kernel.getName().str();
  kernel.setName(name + ".kernel");
  kernel.setCallingConv(llvm::CallingConv::C);
  kernel.setLinkage(GlobalValue::InternalLinkage);
  if (kernel.getSubprogram())
    kernel.addFnAttr(llvm::Attribute::NoInline); // its caller has no debug information to hold it

  Function *thread = Function::Create(llvm::FunctionType::get(builder.getVoidTy(), pointer, false),
                                      GlobalValue::ExternalLinkage, name, module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "entry", thread));
  llvm::SmallVector<Value *> arguments;
  for (const llvm::Argument &parameter : kernel.args())
    arguments.push_back(builder.CreateLoad(
        parameter.getType(),
        builder.CreateConstGEP1_32(pointer, thread->getArg(0), parameter.getArgNo()),
        parameter.getName()));
  builder.CreateCall(&kernel, arguments);
  builder.CreateRetVoid();
}

} // namespace

void addPolls(llvm::Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(function)))
      if (mayBeAwaited(instruction))
        addPoll(instruction);
}

void retargetToHost(llvm::Module &module, const Target &target, const CodegenOptions &options) {
  const Processor processor = Processor::of(target, options);
  module.setTargetTriple(processor.triple);
  module.setDataLayout(processor.triple.computeDataLayout());
  module.setPICLevel(llvm::PICLevel::BigPIC);

  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(module.globals()))
    if (variable.getAddressSpace() == SharedAddressSpace)
      makeThreadLocal(variable);
  llvm::SmallVector<Function *> kernels;
  for (Function &function : module) {
    if (!function.isDeclaration())
      retarget(function, target, options);
    if (function.hasKernelCallingConv())
      kernels.push_back(&function);
  }
  for (Function *kernel : kernels)
    addEntry(*kernel);

  for (Function &function : module) {
    if (function.isIntrinsic())
      continue;
    function.setNotConvergent();
    function.addFnAttr("target-cpu", processor.name);
    function.addFnAttr("target-features", processor.features);
    function.addFnAttr("tune-cpu", llvm::StringRef(processor.name).starts_with("x86-64")
                                       ? "generic"
                                       : processor.name);
    // A large frame must touch the guard below a fiber's stack, not step over it into the next.
    function.addFnAttr("probe-stack", "inline-asm");
  }
}

void loadPositions(llvm::Module &module) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Type *word = builder.getInt32Ty();
  llvm::GlobalVariable *position = module.getOrInsertGlobal("__ompc_vgpu_position", word);
  position->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  for (unsigned index = 0; index < abi::PositionWords; ++index) {
    for (llvm::CallInst *call : callsOf(module, Entry(unsigned(Entry::VgpuThread) + index))) {
      builder.SetInsertPoint(call);
      Value *place =
          builder.CreateConstGEP1_32(word, builder.CreateThreadLocalAddress(position), index);
      call->replaceAllUsesWith(
          builder.CreateTrunc(builder.CreateLoad(word, place, "position"), call->getType()));
      call->eraseFromParent();
    }
  }
}

} // namespace ompc
