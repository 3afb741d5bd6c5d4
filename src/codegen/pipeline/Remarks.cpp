// Puts the user's names into OpenMPOpt's remarks:
//
//   Value has potential side effects   ->   The call to 'report' has potential side effects
//
// A remark has only a place, so names are looked up by place, from before the passes ran.
#include "codegen/pipeline/Passes.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <map>
#include <set>

namespace ompc {
namespace {

using llvm::StringRef;

void replace(std::string &text, StringRef old, const llvm::Twine &replacement) {
  if (const size_t at = text.find(old); at != std::string::npos)
    text.replace(at, old.size(), replacement.str());
}

struct Renamer : llvm::DiagnosticHandler {
  using Place = std::tuple<StringRef, unsigned, unsigned>;

  bool isAnyRemarkEnabled() const override { return next->isAnyRemarkEnabled(); }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return next->isPassedOptRemarkEnabled(pass);
  }
  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return next->isMissedOptRemarkEnabled(pass);
  }
  bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return next->isAnalysisRemarkEnabled(pass);
  }

  void learn(const llvm::CallInst &call) {
    const llvm::DILocation *location = call.getDebugLoc();
    const StringRef callee = call.getCalledOperand()->getName();
    const Entry entry = entryCalledBy(&call);
    if (!location || llvm::is_contained(
                         {Entry::GlobalThreadNumber, Entry::FreeShared, Entry::KeepGeneric}, entry))
      return;
    const Place place{location->getFilename(), location->getLine(), location->getColumn()};
    // LLVM tells values of one name apart by a number, and inlined ones by a suffix.
    if (entry == Entry::AllocateShared)
      variables[place] = " '" + call.getName().split('.').first.str() + "'";
    else if (!call.getCalledFunction())
      calls[place] = "The call through a pointer";
    else if (isOfRuntime(*call.getCalledFunction()))
      calls[place] = "This construct";
    else if (!callee.starts_with("llvm."))
      calls[place] = "The call to '" + callee.split('.').first.str() + "'";
  }

  std::string reword(const llvm::DiagnosticInfoIROptimization &remark) {
    const llvm::DiagnosticLocation location = remark.getLocation();
    const Place place{location.isValid() ? location.getRelativePath() : "", location.getLine(),
                      location.getColumn()};
    std::string text = remark.getMsg();
    replace(text, "globalized variable", "globalized variable" + variables[place]);
    replace(text, "thread data sharing",
            "thread data sharing" + (variables[place].empty() ? "" : " of" + variables[place]));
    const std::string subject = calls[place].empty() ? "This code" : calls[place];
    replace(text, "Value has", subject + " has");
    replace(text, "Call may", subject + " may");
    replace(text, "[[omp::assume(", "__attribute__((assume(");
    replace(text, ")]]", ")))");
    if (const size_t advice = text.find(". Add `");
        advice != std::string::npos && !StringRef(subject).starts_with("The call to"))
      text.erase(advice + 1, text.rfind(" [") - advice - 1);
    return text;
  }

  bool handleDiagnostics(const llvm::DiagnosticInfo &message) override {
    const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&message);
    if (!remark)
      return next->handleDiagnostics(message);
    // These are about outlined functions, and appear even when all goes well.
    if (llvm::is_contained({"OMP100", "OMP101", "OMP102", "OMP140"}, remark->getRemarkName()) ||
        !remark->getRemarkName().starts_with("OMP"))
      return true;
    // The plan's obstacle may be one that OpenMPOpt has found too, or be an option and have no
    // place.
    const llvm::DiagnosticLocation place = remark->getLocation();
    if (remark->getRemarkName() == "OMP121" &&
        (!place.isValid() || place.getLine() == 0 ||
         !obstacles.emplace(&remark->getFunction(), place.getLine(), place.getColumn()).second))
      return true;
    const auto forward = [&]<class Remark>() {
      const llvm::BasicBlock *where = &remark->getFunction().getEntryBlock();
      return next->handleDiagnostics(Remark(remark->getPassName().data(), remark->getRemarkName(),
                                            remark->getLocation(), where)
                                     << reword(*remark));
    };
    if (remark->isPassed())
      return forward.operator()<llvm::OptimizationRemark>();
    if (remark->isMissed())
      return forward.operator()<llvm::OptimizationRemarkMissed>();
    return forward.operator()<llvm::OptimizationRemarkAnalysis>();
  }

  std::unique_ptr<llvm::DiagnosticHandler> next;
  std::map<Place, std::string> variables, calls;
  std::set<std::tuple<const llvm::Function *, unsigned, unsigned>> obstacles;
};

} // namespace

NamedRemarks::NamedRemarks(llvm::Module &module) : context(module.getContext()) {
  auto renamer = std::make_unique<Renamer>();
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        renamer->learn(*call);
  renamer->next = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::move(renamer));
}

NamedRemarks::~NamedRemarks() {
  const std::unique_ptr<llvm::DiagnosticHandler> renamer = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::move(static_cast<Renamer &>(*renamer).next));
}

} // namespace ompc
