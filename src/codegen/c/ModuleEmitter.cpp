// Declares functions and static variables on demand, and works off the queue of their definitions.
#include "codegen/c/ModuleEmitter.h"

#include "codegen/c/Attributes.h"
#include "codegen/c/Calls.h"
#include "codegen/c/Constants.h"
#include "codegen/c/DebugInfo.h"
#include "codegen/c/FunctionEmitter.h"
#include "frontend/ast/Walk.h"
#include "frontend/source/SourceManager.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {
namespace {

llvm::FastMathFlags floatingPointFreedom(const Target &target, const CodegenOptions &options) {
  llvm::FastMathFlags flags;
  flags.setFast(options.fastMath);
  flags.setAllowContract(options.contraction.value_or(options.fastMath || target.isHardwareGpu()) &&
                         !options.reproducibleReductions);
  return flags;
}

/// glibc has inline wrappers that call the real function of the same symbol under another name.
bool callsItsOwnSymbol(const FunctionDecl &decl) {
  bool found = false;
  forEachNode(*decl.body, [&](const Stmt &node) {
    if (const auto *name = dyn_cast<NameExpr>(&node))
      found |= name->decl != &decl && name->decl->linkage == Linkage::External &&
               name->decl->symbolName() == decl.symbolName();
  });
  return found;
}

bool isExported(const SymbolDecl &decl) {
  const auto *function = dyn_cast<FunctionDecl>(&decl);
  if (function && function->isInlineDefinitionOnly)
    return false;
  return decl.linkage == Linkage::External || decl.isKept ||
         (function && (function->constructorPriority || function->destructorPriority));
}

} // namespace

ModuleEmitter::ModuleEmitter(llvm::Module &module, llvm::IRBuilder<> &builder,
                             const TranslationUnit &unit, const Target &target,
                             const CodegenOptions &options, Diagnostics &diagnostics,
                             OpenMPHooks &openmp)
    : module(module), builder(builder), unit(unit), target(target), options(options),
      diagnostics(diagnostics), openmp(openmp), aliasing(options), types(module.getContext()) {
  builder.setFastMathFlags(floatingPointFreedom(target, options));
  if (!target.isDevice()) {
    module.setPICLevel(llvm::PICLevel::BigPIC);
    if (!options.sharedLibraryCode)
      module.setPIELevel(llvm::PIELevel::Large);
  }
  if (options.debugInfo || options.lineTables)
    debugInfo = std::make_unique<DebugInfo>(*this);
}

ModuleEmitter::~ModuleEmitter() = default;

bool ModuleEmitter::defines(const SymbolDecl &decl) const {
  if (!decl.aliasOf.empty())
    return true;
  if (const auto *variable = dyn_cast<VarDecl>(&decl))
    return variable->isDefined;
  const auto &function = cast<FunctionDecl>(decl);
  if (!function.body || !function.isInlineDefinitionOnly)
    return function.body;
  if (callsItsOwnSymbol(function))
    return false;
  // The C library's inline bodies lean on its internals, which a device does not have.
  return function.isAlwaysInline ||
         (target.isDevice() ? !diagnostics.sources.isInSystemHeader(function.range.begin)
                            : options.optimization > 0);
}

llvm::GlobalValue *ModuleEmitter::symbol(const SymbolDecl &decl, SourceRange use) {
  if (SourceRange &first = firstUses[&decl]; !first.begin)
    first = use;
  if (llvm::Value *known = symbols.lookup(&decl))
    return cast<llvm::GlobalValue>(known->stripPointerCasts());

  // Assembler names, and OpenMP's runtime, can each bring a second declaration of one symbol.
  llvm::GlobalValue *namesake =
      decl.linkage == Linkage::None ? nullptr : module.getNamedValue(decl.symbolName());
  bool isDefinition = defines(decl);
  if (namesake && !namesake->hasLocalLinkage() && !(isDefinition && namesake->isDeclaration())) {
    symbols[&decl] = namesake;
    return namesake;
  }

  const auto *function = dyn_cast<FunctionDecl>(&decl);
  llvm::GlobalValue *global = !decl.aliasOf.empty() ? declareAlias(decl)
                              : function            ? declareFunction(*function)
                                                    : declareVariable(cast<VarDecl>(decl));
  symbols[&decl] = global;
  setLinkage(*this, *global, decl, isDefinition);
  if (namesake) {
    global->takeName(namesake);
    if (namesake->hasLocalLinkage()) {
      namesake->setName(global->getName());
    } else {
      namesake->replaceAllUsesWith(llvm::ConstantExpr::getPointerCast(global, namesake->getType()));
      namesake->eraseFromParent();
    }
  }
  if (decl.isKept && isDefinition && !target.isDevice())
    llvm::appendToCompilerUsed(module, global);

  if (!isDefinition || !decl.aliasOf.empty())
    return global;
  // A static local may hold the addresses of labels, which are known only inside its function.
  if (!function && decl.linkage == Linkage::None)
    defineVariable(cast<VarDecl>(decl), cast<llvm::GlobalVariable>(*global));
  else
    awaitingDefinition.push_back(&decl);
  return global;
}

llvm::GlobalValue *ModuleEmitter::declareAlias(const SymbolDecl &decl) {
  auto original = llvm::find_if(unit.symbols, [&](const SymbolDecl *other) {
    return other->symbolName() == decl.aliasOf && other->aliasOf.empty() && defines(*other);
  });
  if (original != unit.symbols.end())
    return llvm::GlobalAlias::create(decl.symbolName(), symbol(**original, decl.range));

  diagnostics.error("alias-of-undefined"_id, decl.range,
                    "'{0}' is an alias of '{1}', which this file does not define", decl.name,
                    decl.aliasOf);
  return new llvm::GlobalVariable(module, builder.getInt8Ty(), /*isConstant=*/true,
                                  llvm::GlobalValue::ExternalLinkage, builder.getInt8(0));
}

llvm::GlobalValue *ModuleEmitter::declareFunction(const FunctionDecl &decl) {
  Signature signature = Signature::of(*this, decl);
  signature.requirePassable(diagnostics, decl.range);
  auto *function = llvm::Function::Create(signature.type, llvm::GlobalValue::ExternalLinkage,
                                          decl.symbolName(), module);
  function->setAttributes(signature.attributes);
  addDeclaredAttributes(*this, *function, decl, signature);
  return function;
}

llvm::GlobalValue *ModuleEmitter::declareVariable(const VarDecl &decl) {
  std::string name = decl.isHidden ? "literal" : decl.symbolName().str();
  if (decl.linkage == Linkage::None && decl.asmLabel.empty())
    name += ".static";
  QualType element = withoutArrays(decl.type);
  auto *variable = new llvm::GlobalVariable(
      module, memoryType(decl.type), element.isConst && !element.isVolatile,
      llvm::GlobalValue::ExternalLinkage, nullptr, name, nullptr, llvm::GlobalValue::NotThreadLocal,
      globalAddressSpace());
  if (element->isComplete())
    variable->setAlignment(alignmentOf(decl));

  if (decl.isThreadLocal && target.isDevice()) {
    SourceRange use = firstUses[&decl];
    diagnostics
        .error("thread-local-on-device"_id, use.begin ? use : decl.range,
               "the thread-local variable '{0}' cannot be used on a device", decl.name)
        .note(decl.range, "declared here");
  } else {
    variable->setThreadLocal(decl.isThreadLocal);
  }
  return variable;
}

void ModuleEmitter::defineVariable(const VarDecl &decl, llvm::GlobalVariable &variable) {
  variable.replaceInitializer(foldStaticInitializer(*this, decl));
  if (decl.section.empty())
    variable.setAlignment(storageAlignment(decl.type, alignmentOf(decl)));
  else
    variable.setSection(decl.section);
  if (debugInfo)
    debugInfo->describe(decl, variable);
}

void ModuleEmitter::defineFunction(const FunctionDecl &decl, llvm::Function &function) {
  addTargetAttributes(*this, function);
  if (!decl.section.empty())
    function.setSection(decl.section);
  emitDefinition(*this, decl, function);
  if (target.isDevice())
    return;
  if (decl.constructorPriority)
    llvm::appendToGlobalCtors(module, &function, *decl.constructorPriority);
  if (decl.destructorPriority)
    llvm::appendToGlobalDtors(module, &function, *decl.destructorPriority);
}

void ModuleEmitter::requireExportedSymbols() {
  for (const SymbolDecl *decl : unit.symbols)
    if (isExported(*decl) && defines(*decl))
      symbol(*decl);
}

void ModuleEmitter::finish() {
  for (; !awaitingDefinition.empty(); awaitingDefinition.pop_front()) {
    const SymbolDecl &decl = *awaitingDefinition.front();
    llvm::GlobalValue &global = *symbol(decl);
    if (!global.isDeclaration())
      continue;
    if (const auto *function = dyn_cast<FunctionDecl>(&decl))
      defineFunction(*function, cast<llvm::Function>(global));
    else
      defineVariable(cast<VarDecl>(decl), cast<llvm::GlobalVariable>(global));
  }
  if (debugInfo)
    debugInfo->finish();
}

llvm::Function *ModuleEmitter::createFunction(const llvm::Twine &name, llvm::FunctionType *type) {
  auto *function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, module);
  addTargetAttributes(*this, *function);
  return function;
}

llvm::Constant *ModuleEmitter::constantObject(llvm::Constant *value, llvm::Align alignment,
                                              const llvm::Twine &name) {
  llvm::GlobalVariable *&object = constantObjects[value];
  if (!object) {
    object = new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                      llvm::GlobalValue::PrivateLinkage, value, "." + name, nullptr,
                                      llvm::GlobalValue::NotThreadLocal, globalAddressSpace());
    object->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  }
  object->setAlignment(std::max(alignment, object->getAlign().valueOrOne()));
  return genericPointer(object);
}

llvm::Constant *ModuleEmitter::stringConstant(llvm::StringRef text) {
  return constantObject(llvm::ConstantDataArray::getString(module.getContext(), text),
                        llvm::Align(1), "string");
}

llvm::Constant *ModuleEmitter::stringLiteral(const StringExpr &literal) {
  return constantObject(
      llvm::ConstantDataArray::getString(module.getContext(), literal.bytes, /*AddNull=*/false),
      llvm::Align(literal.type->alignment()), "string");
}

llvm::Constant *ModuleEmitter::genericPointer(llvm::Constant *global) {
  return llvm::ConstantExpr::getPointerCast(global, builder.getPtrTy());
}

} // namespace ompc
