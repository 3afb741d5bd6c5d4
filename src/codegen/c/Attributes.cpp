// Derives linkage and function attributes from declarations and options.
#include "codegen/c/Attributes.h"

#include "codegen/c/Calls.h"
#include "codegen/machine/Processor.h"
#include "frontend/library/Routines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ModRef.h>

namespace ompc {
namespace {

using llvm::Attribute, llvm::GlobalValue;

bool isCommon(const ModuleEmitter &module, const SymbolDecl &decl) {
  const auto *variable = dyn_cast<VarDecl>(&decl);
  return module.options.commonSymbols && !module.target.isDevice() && variable &&
         !variable->initializer && !variable->isThreadLocal && decl.section.empty() &&
         decl.aliasOf.empty() && !withoutArrays(decl.type).isConst;
}

GlobalValue::LinkageTypes linkageOf(const ModuleEmitter &module, const SymbolDecl &decl,
                                    bool isDefinition) {
  if (!isDefinition)
    return decl.isWeak ? GlobalValue::ExternalWeakLinkage : GlobalValue::ExternalLinkage;
  if (decl.linkage != Linkage::External)
    return GlobalValue::InternalLinkage;
  // The file with the external definition need not have compiled it for the device.
  if (const auto *function = dyn_cast<FunctionDecl>(&decl);
      function && function->isInlineDefinitionOnly)
    return module.target.isDevice() ? GlobalValue::LinkOnceODRLinkage
                                    : GlobalValue::AvailableExternallyLinkage;
  if (decl.isWeak)
    return GlobalValue::WeakAnyLinkage;
  return isCommon(module, decl) ? GlobalValue::CommonLinkage : GlobalValue::ExternalLinkage;
}

GlobalValue::VisibilityTypes visibilityNamed(llvm::StringRef name) {
  return llvm::StringSwitch<GlobalValue::VisibilityTypes>(name)
      .Cases({"hidden", "internal"}, GlobalValue::HiddenVisibility)
      .Case("protected", GlobalValue::ProtectedVisibility)
      .Default(GlobalValue::DefaultVisibility);
}

void addParameterAttributes(llvm::Function &function, const FunctionDecl &decl,
                            const Signature &signature) {
  for (auto [index, passing] : llvm::enumerate(signature.parameters)) {
    if (!passing.type->isPointer())
      continue;
    if (llvm::is_contained(decl.noEscapeParameters, index))
      function.addParamAttr(
          passing.firstArgument,
          Attribute::getWithCaptureInfo(function.getContext(), llvm::CaptureInfo::none()));
    if (decl.body && index < decl.parameters.size() && decl.parameters[index]->type.isRestrict)
      function.addParamAttr(passing.firstArgument, Attribute::NoAlias);
  }
}

void addHostAttributes(const CodegenOptions &options, llvm::Function &function) {
  function.setUWTableKind(llvm::UWTableKind::Default);
  if (options.stackProtector != StackProtector::None)
    function.addFnAttr(options.stackProtector == StackProtector::All ? Attribute::StackProtectReq
                       : options.stackProtector == StackProtector::Strong
                           ? Attribute::StackProtectStrong
                           : Attribute::StackProtect);
  if (options.probeStack)
    function.addFnAttr("probe-stack", "inline-asm");
  if (!options.knowsLibrary)
    function.addFnAttr("no-builtins");
  for (const std::string &name : options.notBuiltIn)
    function.addFnAttr("no-builtin-" + name);
}

} // namespace

void setLinkage(const ModuleEmitter &module, GlobalValue &global, const SymbolDecl &decl,
                bool isDefinition) {
  global.setLinkage(linkageOf(module, decl, isDefinition));
  if (global.hasLocalLinkage())
    return;
  bool isHere = isDefinition && !global.hasAvailableExternallyLinkage();
  if (module.target.isDevice()) {
    // The host looks device symbols up by name, and nothing may take their place.
    if (isHere)
      global.setVisibility(GlobalValue::ProtectedVisibility);
    return;
  }
  if (!decl.visibility.empty())
    global.setVisibility(visibilityNamed(decl.visibility));
  else if (isHere)
    global.setVisibility(visibilityNamed(module.options.visibility));
  if (isHere && !module.options.sharedLibraryCode)
    global.setDSOLocal(true);
}

void addDeclaredAttributes(const ModuleEmitter &module, llvm::Function &function,
                           const FunctionDecl &decl, const Signature &signature) {
  addParameterAttributes(function, decl, signature);
  function.setDoesNotThrow();
  if (decl.isNoReturn)
    function.setDoesNotReturn();
  if (decl.returnsTwice || routineOf(decl).has(Routine::ReturnsTwice))
    function.addFnAttr(Attribute::ReturnsTwice);
  if (decl.isNoInline)
    function.addFnAttr(Attribute::NoInline);
  else if (decl.isAlwaysInline)
    function.addFnAttr(Attribute::AlwaysInline);
  else if (decl.isInline)
    function.addFnAttr(Attribute::InlineHint);
  if (!decl.assumptions.empty())
    function.addFnAttr("llvm.assume", llvm::join(decl.assumptions, ","));

  bool isPureMath = isMathFunction(module, decl) && !mathSetsErrno(module);
  if (decl.readsNoMemory || decl.writesNoMemory || isPureMath) {
    auto effects = decl.readsNoMemory || isPureMath ? llvm::MemoryEffects::none()
                                                    : llvm::MemoryEffects::readOnly();
    if (signature.usesMemory())
      effects |= llvm::MemoryEffects::argMemOnly();
    function.setMemoryEffects(effects);
    function.setWillReturn();
  } else if (module.target.isDevice()) {
    function.setConvergent();
  }
}

void addTargetAttributes(const ModuleEmitter &module, llvm::Function &function) {
  const Target &target = module.target;
  const CodegenOptions &options = module.options;
  function.setDoesNotThrow();
  if (options.optimizeForSize)
    function.addFnAttr(Attribute::OptimizeForSize);

  // Any device function may hold a barrier, so no call to it may be made more conditional.
  if (target.isDevice())
    function.setConvergent();
  else
    addHostAttributes(options, function);
  if (!target.isHardwareGpu() && (options.keepFramePointer || options.optimization == 0))
    function.addFnAttr("frame-pointer", "all");

  // `vgpu` and `cpu` code learns its processor when it is retargeted.
  if (target.isDevice() && !target.isHardwareGpu())
    return;
  Processor processor = Processor::of(target, options);
  function.addFnAttr("target-cpu", processor.name);
  if (!processor.features.empty())
    function.addFnAttr("target-features", processor.features);
  if (llvm::StringRef(processor.name).starts_with("x86-64"))
    function.addFnAttr("tune-cpu", "generic");
}

} // namespace ompc
