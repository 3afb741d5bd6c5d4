// Listens to the optimiser's remarks and to the errors of LLVM's linker and back ends.
#include "driver/compile/LlvmContext.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/Regex.h>

namespace ompc {

using llvm::StringRef;

class LlvmContext::Listener : public llvm::DiagnosticHandler {
public:
  explicit Listener(const RemarkOptions &options)
      : wantsAny(options.any()), passed(options.passed), missed(options.missed),
        analysis(options.analysis) {}

  // An empty pattern is not a valid one, and matches nothing.
  bool isAnyRemarkEnabled() const override { return wantsAny; }
  bool isPassedOptRemarkEnabled(StringRef pass) const override { return passed.match(pass); }
  bool isMissedOptRemarkEnabled(StringRef pass) const override { return missed.match(pass); }
  bool isAnalysisRemarkEnabled(StringRef pass) const override { return analysis.match(pass); }

  bool handleDiagnostics(const llvm::DiagnosticInfo &message) override {
    if (const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&message))
      addRemark(*remark);
    else if (message.getSeverity() == llvm::DS_Error)
      errors.push_back(describe(message));
    return true;
  }

  std::vector<std::string> remarks, errors;

private:
  static std::string describe(const llvm::DiagnosticInfo &message) {
    std::string text;
    llvm::raw_string_ostream out(text);
    llvm::DiagnosticPrinterRawOStream printer(out);
    message.print(printer);
    return StringRef(text).rtrim().str();
  }

  /// `simd` is a request, so LLVM's warning that a loop was not vectorised is no remark and goes.
  void addRemark(const llvm::DiagnosticInfoOptimizationBase &remark) {
    StringRef pass = remark.getPassName();
    const char *flag = remark.isPassed() && passed.match(pass)       ? "-Rpass"
                       : remark.isMissed() && missed.match(pass)     ? "-Rpass-missed"
                       : remark.isAnalysis() && analysis.match(pass) ? "-Rpass-analysis"
                                                                     : nullptr;
    if (!flag || remark.isVerbose() || remark.getSeverity() != llvm::DS_Remark)
      return;
    std::string line =
        llvm::formatv("{0}: remark: {1} [{2}={3}]\n",
                      remark.isLocationAvailable() ? remark.getLocationStr() : "ompc",
                      remark.getMsg(), flag, pass);
    if (seen.insert(line).second)
      remarks.push_back(line);
  }

  bool wantsAny;
  llvm::Regex passed, missed, analysis;
  llvm::StringSet<> seen;
};

LlvmContext::LlvmContext(const RemarkOptions &remarks) {
  auto owned = std::make_unique<Listener>(remarks);
  listener = owned.get();
  setDiagnosticHandler(std::move(owned));
}

void LlvmContext::report(Diagnostics &diagnostics) {
  for (const std::string &remark : std::exchange(listener->remarks, {}))
    llvm::errs() << remark;
  for (const std::string &error : std::exchange(listener->errors, {}))
    diagnostics.error("back-end"_id, {}, "{0}", error);
  if (diagnostics.hasErrors())
    throw Reported{};
}

} // namespace ompc
