// All threads of an SPMD kernel compute the same team state, so each may as well keep its own copy.
// Once all code that touches it is inlined into the kernel, the copy is a local variable. LLVM then
// knows each nesting level and region size, and folds the runtime away.
#include "codegen/pipeline/Passes.h"

#include "codegen/machine/Backend.h"
#include "codegen/pipeline/KernelEnvironment.h"
#include "frontend/library/Routines.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ompc {
namespace {

using llvm::CallInst, llvm::Function;

constexpr llvm::StringRef OwnState = "__ompc_own_state", Fork = "__kmpc_parallel_60";
constexpr unsigned RegionOperand = 5;

/// Adds the functions that call one of them, directly or not.
Functions withCallers(Functions functions) {
  for (size_t next = 0; next < functions.size(); ++next)
    for (llvm::User *user : functions[next]->users())
      if (auto *call = dyn_cast<CallInst>(user))
        functions.insert(call->getFunction());
  return functions;
}

/// A parallel region counts as called by the function that starts it.
Function *calleeOf(const CallInst &call) {
  return dyn_cast<Function>(call.getCalledOperand()->getName() == Fork
                                ? call.getArgOperand(RegionOperand)
                                : call.getCalledOperand());
}

/// Finds what would keep the code that needs the state from being inlined.
class Inspector {
public:
  Inspector(llvm::Module &module, const llvm::Module &runtime) : runtime(runtime) {
    for (Function &function : module) {
      const llvm::StringRef name = function.getName();
      // In one file of several, any function that is missing may need it.
      if (function.isDeclaration() && !function.isIntrinsic() &&
          (name.starts_with("__kmpc_") || name.starts_with("__ompc_") ||
           routineNamed(name).has(Routine::NeedsTeam) || !isLibraryFunction(name, runtime)))
        stateful.insert(&function);
    }
    stateful = withCallers(std::move(stateful));
    const auto isRegion = [](const llvm::User *user) {
      return isa<CallInst>(user) && cast<CallInst>(user)->getCalledOperand()->getName() == Fork;
    };
    pointersMayNeedState = llvm::any_of(stateful, [&](Function *function) {
      return !function->hasKernelCallingConv() && function->hasAddressTaken() &&
             llvm::none_of(function->users(), isRegion);
    });
  }

  std::string obstacleTo(Function &kernel) {

    size = 0;
    return visit(kernel, true);
  }

private:
  /// `isInlined` is false in a function that needs no state, and is only searched for pointers.
  std::string visit(Function &function, bool isInlined) {
    constexpr unsigned MostInstructions = 50000;
    const std::string name = "'" + function.getName().split('.').first.str() + "'";
    if (function.isDeclaration())
      return !isInlined || isLibraryFunction(function.getName(), runtime)
                 ? ""
                 : name + " is defined in another file";
    if (isInlined && (function.isInterposable() || !llvm::isInlineViable(function).isSuccess() ||
                      open.contains(&function)))
      return name + " uses OpenMP and cannot be inlined, as a recursive function cannot";
    if (isInlined && !open.empty() && function.getNumUses() > 2 &&
        (size += function.getInstructionCount()) > MostInstructions)
      return "the functions that use OpenMP are too large to be inlined at each call";
    if (!isInlined && (!pointersMayNeedState || open.contains(&function)))
      return "";
    open.insert(&function);
    std::string obstacle;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      const auto *call = obstacle.empty() ? dyn_cast<CallInst>(&instruction) : nullptr;
      if (call && isOutOfLine(*call))
        obstacle = "it has very many reductions, or one whose combiner uses OpenMP";
      else if (Function *callee = call ? calleeOf(*call) : nullptr)
        obstacle = visit(*callee, stateful.contains(callee) || callee != call->getCalledOperand());
      else if (call && pointersMayNeedState)
        obstacle = "a call through a pointer may reach a function that uses OpenMP";
    }
    open.erase(&function);
    return obstacle;
  }

  bool isOutOfLine(const CallInst &call) const {
    const auto needsState = [&](llvm::Value *argument) {
      return stateful.contains(dyn_cast<Function>(argument));
    };
    return call.getCalledOperand()->getName().starts_with("__ompc_reduce") &&
           (call.isNoInline() || llvm::any_of(call.args(), needsState));
  }

  const llvm::Module &runtime;
  Functions stateful;
  bool pointersMayNeedState;
  llvm::DenseSet<const Function *> open;
  unsigned size = 0;
};

/// Barriers can be judged only where they, and the accesses around them, are in plain sight.
bool isWorthInlining(Function &function) {
  return (function.hasFnAttribute(llvm::Attribute::AlwaysInline) ||
          function.getName().starts_with("__kmpc_")) &&
         !function.hasFnAttribute(llvm::Attribute::NoInline) &&
         llvm::isInlineViable(function).isSuccess();
}

/// Parallel regions and combiners reach the runtime as arguments, so they come to be called
/// directly as it is inlined.
void inlineInto(Function &kernel, const Functions &wanted) {
  std::vector<llvm::CallBase *> calls;
  for (llvm::Instruction &instruction : llvm::instructions(kernel))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      calls.push_back(call);
  // From the last to the first, so that each split of a block moves little code.
  while (!calls.empty()) {
    llvm::CallBase *call = calls.back();
    calls.pop_back();
    Function *callee = call->getCalledFunction();
    llvm::InlineFunctionInfo inlined;
    if (callee && !callee->isDeclaration() &&
        (wanted.contains(callee) || isWorthInlining(*callee)) &&
        llvm::InlineFunction(*call, inlined, false, nullptr, /*InsertLifetime=*/false).isSuccess())
      llvm::append_range(calls, inlined.InlinedCallSites);
  }
}

} // namespace

std::vector<Function *> chooseLeanKernels(llvm::Module &module, const llvm::Module &runtime,
                                          const Target &target, const CodegenOptions &options) {
  const std::string forAll = options.optimization == 0 ? "the lean path needs -O1 or more"
                             : options.checkOffload || options.debugDeviceRuntime
                                 ? "the checker and the runtime's own checks watch that state"
                                 : "";
  Inspector inspector(module, runtime);
  std::vector<Function *> lean;
  for (Function &kernel : module) {
    if (!kernel.hasKernelCallingConv() || isFlatKernel(kernel))
      continue;
    // On `cpu`, the one thread of a team is all of it.
    const std::string obstacle = !forAll.empty() ? forAll
                                 : isGenericKernel(kernel) && target.kind != Target::Kind::Cpu
                                     ? "its main thread hands work to the others through that state"
                                     : inspector.obstacleTo(kernel);
    kernel.addFnAttr(ObstacleToLean, obstacle);
    if (obstacle.empty())
      lean.push_back(&kernel);
  }
  return lean;
}

void makeLean(llvm::Module &module, llvm::ArrayRef<Function *> lean) {
  Function *ownState = module.getFunction(OwnState);
  Functions wanted;
  if (ownState)
    wanted.insert(ownState);
  wanted = withCallers(std::move(wanted));
  if (Function *fork = module.getFunction(Fork))
    for (llvm::User *user : fork->users())
      wanted.insert(calleeOf(cast<CallInst>(*user)));

  llvm::IRBuilder<> builder(module.getContext());
  llvm::DenseMap<Function *, llvm::Value *> states;
  for (Function *kernel : lean) {
    inlineInto(*kernel, wanted);
    builder.SetInsertPoint(&kernel->getEntryBlock().front());
    llvm::Type *room = llvm::ArrayType::get(builder.getInt64Ty(), abi::OwnStateBytes / 8);
    states[kernel] = builder.CreateAddrSpaceCast(builder.CreateAlloca(room, nullptr, "state"),
                                                 builder.getPtrTy());
  }
  while (ownState && !ownState->use_empty()) {
    auto *call = cast<CallInst>(ownState->user_back());
    llvm::Value *state = states.lookup(call->getFunction());
    // LLVM cannot tell that an address on AMD's stack is not null.
    for (llvm::User *user : llvm::to_vector(call->users()))
      if (auto *test = dyn_cast<llvm::ICmpInst>(user))
        test->replaceAllUsesWith(
            builder.getInt1((test->getPredicate() == llvm::CmpInst::ICMP_NE) == bool(state)));
    call->replaceAllUsesWith(state ? state : llvm::Constant::getNullValue(call->getType()));
    call->eraseFromParent();
  }

  for (Function *kernel : lean) {
    runPasses(*kernel, "sroa,sccp,simplifycfg,early-cse,simplifycfg");
    inlineInto(*kernel, {});
    runPasses(*kernel, "sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,early-cse,adce");
  }
  if (!lean.empty())
    runPasses(module, "globaldce");
  for (Function *kernel : lean)
    removeNeedlessBarriers(*kernel);
  if (Function *barrier = module.getFunction("__ompc_sync_team")) {
    barrier->removeFnAttr(llvm::Attribute::NoInline);
    barrier->addFnAttr(llvm::Attribute::AlwaysInline);
  }
}

} // namespace ompc
