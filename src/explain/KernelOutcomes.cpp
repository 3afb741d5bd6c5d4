// Reads the kernel environments on both sides of the pipeline, and listens to OpenMPOpt between.
#include "explain/KernelOutcomes.h"

#include "codegen/pipeline/KernelEnvironment.h"
#include "codegen/pipeline/Passes.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InstIterator.h>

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

  void follow(const Function &kernel, KernelOutcome &outcome) {
    llvm::SetVector<const Function *> reached;
    reached.insert(&kernel);
    for (size_t index = 0; index < reached.size(); ++index)
      for (const llvm::Instruction &instruction : llvm::instructions(*reached[index]))
        for (const llvm::Value *operand : instruction.operand_values())
          if (const auto *function = llvm::dyn_cast<Function>(operand))
            reached.insert(function);
    for (const Function *function : reached)
      kernelsReaching[function->getName()].push_back(&outcome);
  }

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
  for (Function &function : module) {
    if (function.hasKernelCallingConv())
      outcomes[function.getName()].generated = configurationOf(function);
    if (isGenericKernel(function))
      listener->follow(function, outcomes[function.getName()]);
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
