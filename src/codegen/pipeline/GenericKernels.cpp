// SPMDization lets every thread run a kernel's serial code, and guards each write to shared memory
// so that thread 0 alone makes it. That is only right while all threads keep computing the same
// values. This file keeps OpenMPOpt to the kernels where they will, and Guards.cpp mends the rest.
#include "codegen/pipeline/Passes.h"

#include "codegen/machine/Backend.h"
#include "codegen/pipeline/KernelEnvironment.h"
#include "frontend/library/Routines.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Assumptions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <llvm/Transforms/Utils/Cloning.h>

#include <deque>
#include <mutex>

namespace ompc {
namespace {

using llvm::CallInst, llvm::Function, llvm::Instruction;

constexpr llvm::StringRef Obstacle = "__ompc_keep_generic";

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
    if (routineNamed(name).has(Routine::Uniform) ||
        factsOf(entryOf(function)).has(EntryFacts::IsUniform))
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
    return !callee || routineNamed(callee->getName()).has(Routine::ReadsClock);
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

/// While it lives, OpenMPOpt neither looks into a function nor changes it. It misjudges recursive
/// ones: it takes a value in one call for that in another, and gives all calls one shared local.
class Shield {
public:
  explicit Shield(Function &function)
      : function(function), linkage(function.getLinkage()), attributes(function.getAttributes()) {
    function.setLinkage(Function::WeakAnyLinkage);
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
  }
  Shield(const Shield &) = delete;
  ~Shield() {
    function.setLinkage(linkage);
    function.setAttributes(attributes);
  }

private:
  Function &function;
  const Function::LinkageTypes linkage;
  const llvm::AttributeList attributes;
};

void runOpenMPOpt(llvm::Module &module) {
  std::deque<Shield> shields;
  for (Function &function : module)
    if (!function.isDeclaration() && !isGenericKernel(function))
      shields.emplace_back(function);
  // OpenMPOpt writes a state machine only if it finds a body here, which it takes for the runtime.
  Function &start = *module.getFunction("__kmpc_target_init");
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &start));
  builder.CreateRet(builder.getInt32(0));
  shields.emplace_back(start);
  runPasses(module, "openmp-opt");
  start.deleteBody();
}

void removeObstacles(llvm::Module &module) {
  if (Function *obstacle = module.getFunction(Obstacle)) {
    while (!obstacle->use_empty())
      cast<Instruction>(obstacle->user_back())->eraseFromParent();
    obstacle->eraseFromParent();
  }
}

void configure(bool allowsSpmd) {
  static std::once_flag once;
  std::call_once(once, [&] {
    setLlvmOption("openmp-opt-disable-spmdization", allowsSpmd ? "false" : "true");
    // A GPU gives a team 48 KiB, and the runtime needs some of that.
    setLlvmOption("openmp-opt-shared-limit", "36864");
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

  describeLibrary(module, runtime);

  const NamedRemarks remarks(module);
  for (Function *kernel : kernels) {
    for (Instruction &instruction : llvm::instructions(*kernel))
      if (mayDiverge(instruction))
        keepGeneric(instruction);
    markBlockWrites(*kernel);
  }
  configure(allowsSpmd);
  runOpenMPOpt(module);
  for (Function *kernel : kernels)
    mendGuards(*kernel);
  removeObstacles(module);
}

} // namespace ompc
