// Hands generic kernels to LLVM's OpenMPOpt, which turns them into SPMD kernels where it can:
//
//   main thread:  *count += 1;               all threads:  if (thread == 0) *count += 1;
//                 wake the workers;     ->                 barrier;
//   workers:      region();                                region();
//
// That is right only for serial code that the plan has passed (plan/liberties/Spmdization.cpp). Any
// other gets a call that OpenMPOpt cannot see through, and its kernel just a faster state machine.
#include "codegen/pipeline/Passes.h"

#include "codegen/machine/Backend.h"
#include "codegen/pipeline/KernelEnvironment.h"
#include "frontend/library/Routines.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/Assumptions.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <deque>
#include <mutex>

namespace ompc {
namespace {

using llvm::CallInst, llvm::Function, llvm::Instruction;

bool isAmenable(const Function &function) {
  return llvm::getAssumptions(function).contains("ompx_spmd_amenable");
}

bool isKnownToOpenMPOpt(const Function &function) {
  return function.getName().starts_with("__kmpc_");
}

void describeLibrary(llvm::Module &module, const llvm::Module &runtime) {
  for (Function &function : module) {
    const llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || isKnownToOpenMPOpt(function) ||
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

/// An object that records no decision has not been passed either.
bool isPassed(const Function &function) {
  const llvm::Attribute decision = function.getFnAttribute(ObstacleToSpmd);
  return function.isDeclaration() || isAmenable(function) ||
         (decision.isValid() && decision.getValueAsString().empty());
}

/// OpenMPOpt leaves a kernel generic if its serial code calls a function that it cannot see. Its
/// remark then has the place of the call.
void keepGeneric(Function &function) {
  llvm::BasicBlock &entry = function.getEntryBlock();
  // All threads run a kernel's first block, and the main thread alone its first successor.
  llvm::BasicBlock &start =
      function.hasKernelCallingConv() ? *entry.getTerminator()->getSuccessor(0) : entry;
  llvm::IRBuilder<> builder(&start, start.getFirstNonPHIOrDbgOrAlloca());
  const auto [line, column] = function.getFnAttribute(ObstacleToSpmd).getValueAsString().split(':');
  if (llvm::DISubprogram *scope = function.getSubprogram())
    builder.SetCurrentDebugLocation(llvm::DILocation::get(function.getContext(),
                                                          std::atoi(line.str().c_str()),
                                                          std::atoi(column.str().c_str()), scope));
  llvm::addAssumptions(*callEntry(builder, Entry::KeepGeneric)->getCalledFunction(),
                       {"omp_no_parallelism"});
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
  Function &start = *findEntry(module, Entry::TargetInit);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &start));
  builder.CreateRet(builder.getInt32(0));
  shields.emplace_back(start);
  runPasses(module, "openmp-opt");
  start.deleteBody();
}

} // namespace

void gatherSerialCode(llvm::Module &module, const Optimizations &optimizations) {
  const Reach reach(module);
  const auto kernels =
      llvm::filter_to_vector(reach.kernels, [](auto *k) { return isGenericKernel(*k); });
  if (kernels.empty())
    return;
  for (Function *function : reach.from(kernels, Reach::Calls))
    if (!isPassed(*function) ||
        (function->hasKernelCallingConv() && !optimizations.allow(Optimization::Spmdization)))
      keepGeneric(*function);
  for (Function *kernel : kernels)
    inlineSerialCode(*kernel);
  runPasses(module, "globaldce,function(sroa,early-cse,simplifycfg),cgscc(function-attrs)");
}

void optimizeGenericKernels(llvm::Module &module, const llvm::Module &runtime) {
  if (llvm::none_of(module, isGenericKernel))
    return;
  static std::once_flag once;
  std::call_once(
      once, [] { setLlvmOption("openmp-opt-shared-limit", std::to_string(SharedMemoryBudget)); });
  describeLibrary(module, runtime);
  const NamedRemarks remarks(module);
  runOpenMPOpt(module);
  for (CallInst *obstacle : callsOf(module, Entry::KeepGeneric))
    obstacle->eraseFromParent();
  if (Function *obstacle = findEntry(module, Entry::KeepGeneric))
    obstacle->eraseFromParent();
}

} // namespace ompc
