// Reads the kernel environments on both sides of the pipeline, and listens to OpenMPOpt between.
#include "explain/KernelOutcomes.h"

#include "codegen/pipeline/KernelEnvironment.h"
#include "codegen/pipeline/Passes.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace ompc::explain {
namespace {

using llvm::Function, llvm::StringRef;

/// Hands each remark to the generic kernels that reach its function, and all else to `next`.
struct Listener : llvm::DiagnosticHandler {
  static bool isWanted(StringRef pass) { return pass == "openmp-opt"; }
  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef pass) const override { return isWanted(pass); }
  bool isMissedOptRemarkEnabled(StringRef pass) const override { return isWanted(pass); }
  bool isAnalysisRemarkEnabled(StringRef pass) const override { return isWanted(pass); }

  bool handleDiagnostics(const llvm::DiagnosticInfo &message) override {
    const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&message);
    if (!remark || !isWanted(remark->getPassName()))
      return next->handleDiagnostics(message);

    Paragraph said{remark->getMsg(), {}, Paragraph::Kind::Remark};
    std::ranges::replace(said.text, '`', '\'');
    if (const llvm::DiagnosticLocation location = remark->getLocation(); location.isValid())
      said.place = {location.getRelativePath(), location.getLine()};
    const auto isSame = [&](const Paragraph &earlier) {
      return earlier.place.line == said.place.line && earlier.text == said.text;
    };
    StringRef function = remark->getFunction().getName();
    function.consume_back(".internalized"); // OpenMPOpt works on copies of exported functions
    for (KernelOutcome *outcome : kernelsReaching[function])
      if (llvm::none_of(outcome->remarks, isSame))
        outcome->remarks.push_back(said);
    return true;
  }

  std::unique_ptr<llvm::DiagnosticHandler> next;
  llvm::StringMap<std::vector<KernelOutcome *>> kernelsReaching;
};

} // namespace

KernelOutcomes observeKernels(llvm::Module &module, llvm::function_ref<void()> runPipeline) {
  KernelOutcomes outcomes;
  auto listener = std::make_unique<Listener>();
  const Reach reach(module);
  for (Function *kernel : reach.kernels) {
    KernelOutcome &outcome = outcomes[kernel->getName()];
    outcome.generated = configurationOf(*kernel);
    for (const Function *function : isGenericKernel(*kernel) ? reach.from(kernel) : Functions())
      listener->kernelsReaching[function->getName()].push_back(&outcome);
  }

  llvm::LLVMContext &context = module.getContext();
  listener->next = context.getDiagnosticHandler();
  const llvm::scope_exit stepAside([&context, &next = listener->next] {
    context.setDiagnosticHandler(std::exchange(next, nullptr));
  });
  context.setDiagnosticHandler(std::move(listener));
  runPipeline();

  for (auto &[name, outcome] : outcomes) {
    Function &kernel = *module.getFunction(name);
    outcome.optimized = configurationOf(kernel);
    outcome.obstacleToLean = kernel.getFnAttribute(ObstacleToLean).getValueAsString();
  }
  return outcomes;
}

} // namespace ompc::explain
