// SPMDization lets every thread run a kernel's serial code, and guards each write to shared memory
// so that thread 0 alone makes it. That is only right while all threads keep computing the same
// values. This file keeps OpenMPOpt to the kernels where they will, and Guards.cpp mends the rest.
#include "codegen/target/GenericKernels.h"

#include "codegen/target/Backend.h"
#include "codegen/target/DeviceSymbols.h"
#include "codegen/target/Globalization.h"
#include "codegen/target/Guards.h"
#include "codegen/target/KernelEnvironment.h"
#include "codegen/target/Remarks.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Assumptions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <mutex>

namespace ompc {
namespace {

using llvm::CallInst, llvm::Function, llvm::Instruction;

constexpr llvm::StringRef Obstacle = "__ompc_keep_generic";
constexpr llvm::StringRef PinnedAllocation = "__ompc_pinned_alloc_shared";

bool isAmenable(const Function &function) {
  return llvm::getAssumptions(function).contains("ompx_spmd_amenable");
}

void describeLibrary(llvm::Module &module, const llvm::Module &runtime) {
  for (Function &function : module) {
    const llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || name.starts_with("__kmpc_") ||
        !isLibraryFunction(name, runtime))
      continue;
    llvm::addAssumptions(function, {"omp_no_parallelism"});
    // These give every thread the main thread's answer, or pick the main thread out themselves.
    if (name.starts_with("omp_get_") || name.starts_with("omp_in_") ||
        name == "omp_is_initial_device" || name == "__ompc_reduce_teams" ||
        name.ends_with("_chunk"))
      if (name != "omp_get_schedule" && name != "omp_get_wtime")
        llvm::addAssumptions(function, {"ompx_spmd_amenable"});
  }
}

/// A guard in a function would be there for all its callers, so serial code moves into its kernel.
void inlineSerialCode(Function &kernel) {
  constexpr unsigned MostInstructions = 20000;
  struct Site {
    CallInst *call;
    llvm::SmallVector<Function *, 4> inlinedThrough;
  };
  std::vector<Site> sites;
  for (Instruction &instruction : llvm::instructions(kernel))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      sites.push_back({call});

  unsigned size = kernel.getInstructionCount();
  for (size_t next = 0; next < sites.size() && size < MostInstructions; ++next) {
    auto [call, inlinedThrough] = sites[next];
    Function *callee = call->getCalledFunction();
    llvm::InlineFunctionInfo inlined;
    if (!callee || callee->isDeclaration() || callee->isInterposable() || isAmenable(*callee) ||
        llvm::is_contained(inlinedThrough, callee) || !llvm::isInlineViable(*callee).isSuccess() ||
        !llvm::InlineFunction(*call, inlined, false, nullptr, /*InsertLifetime=*/false).isSuccess())
      continue;
    size += callee->getInstructionCount();
    inlinedThrough.push_back(callee);
    for (llvm::CallBase *nested : inlined.InlinedCallSites)
      sites.push_back({cast<CallInst>(nested), inlinedThrough});
  }
}

struct Destinations {
  bool stack = false, globalized = false, other = false;
};

Destinations destinationsOf(const llvm::Value *pointer) {
  llvm::SmallVector<const llvm::Value *> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  Destinations found;
  for (const llvm::Value *object : objects) {
    const auto *call = dyn_cast<CallInst>(object);
    if (isa<llvm::AllocaInst>(object))
      found.stack = true;
    else if (call && call->getCalledOperand()->getName() == "__kmpc_alloc_shared")
      found.globalized = true;
    else
      found.other = true;
  }
  return found;
}

/// Whether threads that all ran this instruction, with or without a guard, could come to differ.
bool mayDiverge(const Instruction &instruction) {
  const llvm::Value *written = nullptr;
  if (const auto *store = dyn_cast<llvm::StoreInst>(&instruction)) {
    // Once the address of a thread's own local is in memory, writes through it look shared.
    if (store->getValueOperand()->getType()->isPointerTy() &&
        destinationsOf(store->getValueOperand()).stack)
      return true;
    written = store->getPointerOperand();
  } else if (const auto *copy = dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    written = copy->getDest();
  } else if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    const Function *callee = call->getCalledFunction();
    if (!callee || callee->getName() == "omp_get_wtime")
      return true;
    return !callee->isDeclaration() && !callee->onlyReadsMemory() && !isAmenable(*callee);
  } else if (isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    // Atomics are always guarded, even on a local that ends up on each thread's stack.
    const Destinations to = destinationsOf(instruction.getOperand(0));
    return to.stack || to.globalized;
  }
  const Destinations to = written ? destinationsOf(written) : Destinations();
  return to.stack + to.globalized + to.other > 1;
}

/// OpenMPOpt leaves a kernel generic if its serial code calls a function that it cannot see.
void keepGeneric(Instruction &reason) {
  llvm::IRBuilder<> builder(&reason);
  llvm::FunctionCallee obstacle =
      reason.getModule()->getOrInsertFunction(Obstacle, builder.getVoidTy());
  llvm::addAssumptions(*cast<Function>(obstacle.getCallee()), {"omp_no_parallelism"});
  builder.CreateCall(obstacle);
}

/// One fixed place in shared memory would not do for a local of a function that may recurse.
void pinAllocationsOutsideKernels(llvm::Module &module) {
  Function *allocate = module.getFunction("__kmpc_alloc_shared");
  if (!allocate)
    return;
  llvm::FunctionCallee pinned =
      module.getOrInsertFunction(PinnedAllocation, allocate->getFunctionType());
  llvm::addAssumptions(*cast<Function>(pinned.getCallee()), {"omp_no_parallelism"});
  allocate->replaceUsesWithIf(pinned.getCallee(), [](llvm::Use &use) {
    return !cast<Instruction>(use.getUser())->getFunction()->hasKernelCallingConv();
  });
}

void removeScaffolding(llvm::Module &module) {
  if (Function *obstacle = module.getFunction(Obstacle)) {
    while (!obstacle->use_empty())
      cast<Instruction>(obstacle->user_back())->eraseFromParent();
    obstacle->eraseFromParent();
  }
  if (Function *pinned = module.getFunction(PinnedAllocation)) {
    pinned->replaceAllUsesWith(
        module.getOrInsertFunction("__kmpc_alloc_shared", pinned->getFunctionType()).getCallee());
    pinned->eraseFromParent();
  }
}

/// OpenMPOpt takes its settings from LLVM's command line only.
void configure(bool allowsSpmd) {
  static std::once_flag once;
  std::call_once(once, [&] {
    const auto set = [](llvm::StringRef name, llvm::StringRef value) {
      llvm::cl::getRegisteredOptions()[name]->addOccurrence(0, name, value);
    };
    set("openmp-opt-disable-spmdization", allowsSpmd ? "false" : "true");
    // A GPU gives a team 48 KiB, and the runtime needs some of that.
    set("openmp-opt-shared-limit", "36864");
  });
}

} // namespace

void optimizeGenericKernels(llvm::Module &module, const llvm::Module &runtime, bool allowsSpmd) {
  const auto kernels =
      llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(module, isGenericKernel)));
  if (kernels.empty())
    return;
  for (Function *kernel : kernels)
    inlineSerialCode(*kernel);
  runPasses(module, "globaldce,function(sroa,early-cse,simplifycfg),cgscc(function-attrs)");
  returnLocalsToStack(module);
  pinAllocationsOutsideKernels(module);
  describeLibrary(module, runtime);

  const NamedRemarks remarks(module);
  for (Function *kernel : kernels) {
    for (Instruction &instruction : llvm::instructions(*kernel))
      if (mayDiverge(instruction))
        keepGeneric(instruction);
    markBlockWrites(*kernel);
  }
  configure(allowsSpmd);
  runPasses(module, "openmp-opt");
  for (Function *kernel : kernels)
    mendGuards(*kernel);
  removeScaffolding(module);
}

} // namespace ompc
