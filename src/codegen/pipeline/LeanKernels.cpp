// All threads of an SPMD kernel compute the same team state, so each may as well keep its own copy.
// Once all code that touches it is inlined into the kernel, the copy is a local variable. LLVM then
// knows each nesting level and region size, and folds the runtime away.
//
//   call @__kmpc_parallel_60(..., @region, ...)        barrier
//   ...                                           ->   %me = call @llvm.nvvm.read.ptx.sreg.tid.x()
//   @region: %me = call @omp_get_thread_num()          barrier
#include "codegen/pipeline/Passes.h"

#include "codegen/machine/Backend.h"
#include "codegen/pipeline/KernelEnvironment.h"
#include "frontend/library/Routines.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ompc {
namespace {

using llvm::CallInst, llvm::Function;

constexpr unsigned InlinedWays = Reach::Calls | Reach::Forks;

/// Finds what would keep the code that needs the state from being inlined.
class Inspector {
public:
  Inspector(llvm::Module &module, const llvm::Module &runtime);
  std::string obstacleTo(Function &kernel);

private:
  std::string obstacleIn(Function &function);
  /// Its instructions, with all that needs the state inlined. It is 0 if that never ends.
  uint64_t inlinedSize(Function &function);

  const llvm::Module &runtime;
  const Reach reach;
  /// The functions that need the state, and the parallel regions.
  Functions inlined;
  /// Those with a reduction that the runtime carries out in a function of its own.
  Functions reducingOutOfLine;
  bool pointersMayNeedState;
  llvm::DenseMap<Function *, uint64_t> sizes;
};

Inspector::Inspector(llvm::Module &module, const llvm::Module &runtime)
    : runtime(runtime), reach(module) {
  // In one file of several, any function that is missing may need it.
  for (Function &function : module)
    if (function.isDeclaration() && !function.isIntrinsic() &&
        (isOfRuntime(function) || routineNamed(function.getName()).has(Routine::NeedsTeam) ||
         !isLibraryFunction(function.getName(), runtime)))
      inlined.insert(&function);
  inlined = reach.leadingTo(inlined.getArrayRef(), InlinedWays);
  const auto needsState = [&](llvm::Value *value) {
    return inlined.contains(dyn_cast<Function>(value));
  };
  pointersMayNeedState = llvm::any_of(reach.addressTaken, needsState);

  for (const Entry entry : {Entry::ReduceThreads, Entry::ReduceTeams, Entry::ReduceGrid})
    for (CallInst *call : callsOf(module, entry))
      if (call->isNoInline() || llvm::any_of(call->args(), needsState))
        reducingOutOfLine.insert(call->getFunction());
  inlined.insert_range(reach.regions);
}

uint64_t Inspector::inlinedSize(Function &function) {
  if (const auto [known, isNew] = sizes.try_emplace(&function, 0); !isNew)
    return known->second;
  uint64_t size = function.getInstructionCount() + 1;
  for (const auto &[callee, places] : reach.calleesOf(function, InlinedWays)) {
    const uint64_t each = inlined.contains(callee) ? inlinedSize(*callee) : 1;
    if (each == 0)
      return 0;
    size = llvm::SaturatingMultiplyAdd<uint64_t>(each, places, size);
  }
  return sizes[&function] = size;
}

std::string Inspector::obstacleIn(Function &function) {
  const std::string name = "'" + function.getName().split('.').first.str() + "'";
  if (pointersMayNeedState && reach.callsThroughPointer(function))
    return "a call through a pointer may reach a function that uses OpenMP";
  if (!inlined.contains(&function))
    return "";
  if (function.isDeclaration())
    return isLibraryFunction(function.getName(), runtime) ? ""
                                                          : name + " is defined in another file";
  if (reducingOutOfLine.contains(&function))
    return "it has very many reductions, or one whose combiner uses OpenMP";
  if (!function.hasKernelCallingConv() &&
      (function.isInterposable() || !llvm::isInlineViable(function).isSuccess() ||
       (inlinedSize(function) == 0 && reach.isRecursive(function, InlinedWays))))
    return name + " uses OpenMP and cannot be inlined, as a recursive function cannot";
  return "";
}

std::string Inspector::obstacleTo(Function &kernel) {
  constexpr uint64_t MostGrowth = 50000;
  uint64_t size = 0;
  for (Function *function : reach.from(&kernel, InlinedWays)) {
    if (std::string obstacle = obstacleIn(*function); !obstacle.empty())
      return obstacle;
    size += 2 * function->getInstructionCount();
  }
  return inlinedSize(kernel) > size + MostGrowth
             ? "the functions that use OpenMP are too large to be inlined at each call"
             : "";
}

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

bool isLean(const Function &kernel) {
  const llvm::Attribute obstacle = kernel.getFnAttribute(ObstacleToLean);
  return obstacle.isValid() && obstacle.getValueAsString().empty();
}

void chooseLeanKernels(llvm::Module &module, const llvm::Module &runtime, const Target &target,
                       const CodegenOptions &options) {
  const std::string forAll = options.optimization == 0 ? "the lean path needs -O1 or more"
                             : !options.optimizations.allow(Optimization::Lean)
                                 ? "an option has switched the lean path off"
                             : options.checkOffload || options.debugDeviceRuntime
                                 ? "the checker and the runtime's own checks watch that state"
                                 : "";
  Inspector inspector(module, runtime);
  for (Function &kernel : module) {
    if (!kernel.hasKernelCallingConv() || isFlatKernel(kernel))
      continue;
    // On `cpu`, the one thread of a team is all of it.
    const std::string obstacle = !forAll.empty() ? forAll
                                 : isGenericKernel(kernel) && target.kind != Target::Kind::Cpu
                                     ? "its main thread hands work to the others through that state"
                                     : inspector.obstacleTo(kernel);
    kernel.addFnAttr(ObstacleToLean, obstacle);
  }
}

void makeLean(llvm::Module &module) {
  const Reach reach(module);
  const auto lean =
      llvm::filter_to_vector(reach.kernels, [](auto *kernel) { return isLean(*kernel); });
  Functions wanted = reach.regions;
  if (Function *ownState = findEntry(module, Entry::OwnState))
    wanted.insert_range(reach.leadingTo(ownState, InlinedWays));

  llvm::IRBuilder<> builder(module.getContext());
  llvm::DenseMap<Function *, llvm::Value *> states;
  for (Function *kernel : lean) {
    inlineInto(*kernel, wanted);
    builder.SetInsertPoint(&kernel->getEntryBlock().front());
    llvm::Type *room = llvm::ArrayType::get(builder.getInt64Ty(), abi::OwnStateBytes / 8);
    states[kernel] = builder.CreateAddrSpaceCast(builder.CreateAlloca(room, nullptr, "state"),
                                                 builder.getPtrTy());
  }
  for (CallInst *call : callsOf(module, Entry::OwnState)) {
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
}

} // namespace ompc
