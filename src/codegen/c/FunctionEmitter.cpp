// The frame of a function in the making: its blocks, its scopes and its place in the source.
#include "codegen/c/FunctionEmitter.h"

#include "codegen/c/DebugInfo.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

FunctionEmitter::FunctionEmitter(ModuleEmitter &module, llvm::Function &function,
                                 llvm::StringRef name, SourceLocation place,
                                 const FunctionDecl *definition)
    : module(module), builder(module.builder), function(function), definition(definition),
      jumps(*this), outerInsertPoint(builder),
      outerFunction(std::exchange(module.currentFunction, this)) {
  // The entry block holds only slots, so that it stays whole however the body is split.
  builder.SetInsertPoint(slotsBlock = createBlock("entry"));
  builder.SetCurrentDebugLocation({});
  enterBlock(createBlock("body"));
  if (module.debugInfo)
    debugInfo = std::make_unique<FunctionDebugInfo>(*this, name, place);
  locate(place);
}

FunctionEmitter::~FunctionEmitter() { module.currentFunction = outerFunction; }

void FunctionEmitter::finish() {
  if (!builder.GetInsertBlock()->getTerminator()) {
    jumps.leaveScope(0);
    // C11 5.1.2.2.3 makes main return 0 here. For other functions any value will do.
    if (llvm::Type *result = function.getReturnType(); !result->isVoidTy())
      builder.CreateRet(llvm::Constant::getNullValue(result));
    else
      builder.CreateRetVoid();
  }
  jumps.finish();

  // A goto may enter a scope past the start of a variable's lifetime.
  if (jumps.sawLabel())
    for (llvm::Instruction *marker : lifetimeMarkers)
      marker->eraseFromParent();

  builder.ClearInsertionPoint();
}

FunctionEmitter::Scope::Scope(FunctionEmitter &function, Kind kind)
    : function(function), kind(kind), start(function.jumps.mark()),
      bindingCount(function.bindings.size()) {
  if (function.debugInfo)
    function.debugInfo->openBlock();
}

FunctionEmitter::Scope::~Scope() {
  function.jumps.leaveScope(start);
  function.unbindDownTo(bindingCount, kind);
  if (kind == Kind::Region)
    function.jumps.forgetLabelsSince(start);
  if (function.debugInfo)
    function.debugInfo->closeBlock();
}

void FunctionEmitter::locate(SourceLocation place) {
  if (place)
    module.diagnostics.sources.currentPlace = currentPlace = place;
  if (debugInfo)
    debugInfo->locate(currentPlace);
}

void FunctionEmitter::locatePrologue() {
  if (debugInfo)
    debugInfo->locate({});
}

void FunctionEmitter::addCleanup(std::function<void()> code) { jumps.addCleanup(std::move(code)); }

llvm::BasicBlock *FunctionEmitter::createBlock(const llvm::Twine &name) {
  return llvm::BasicBlock::Create(builder.getContext(), name, &function);
}

void FunctionEmitter::enterBlock(llvm::BasicBlock *block) {
  if (llvm::BasicBlock *current = builder.GetInsertBlock()) {
    if (!current->getTerminator())
      builder.CreateBr(block);
    block->moveAfter(current);
  }
  builder.SetInsertPoint(block);
}

void FunctionEmitter::enterDeadCode() {
  llvm::BasicBlock *block = createBlock("dead");
  block->moveAfter(builder.GetInsertBlock());
  builder.SetInsertPoint(block);
}

void FunctionEmitter::emitIf(llvm::Value *condition, const llvm::Twine &name,
                             llvm::function_ref<void()> then,
                             llvm::function_ref<void()> otherwise) {
  llvm::BasicBlock *thenBlock = createBlock(name + ".then");
  llvm::BasicBlock *elseBlock = otherwise ? createBlock(name + ".else") : nullptr;
  llvm::BasicBlock *end = createBlock(name + ".end");
  builder.CreateCondBr(condition, thenBlock, otherwise ? elseBlock : end);
  enterBlock(thenBlock);
  then();
  if (otherwise) {
    if (!builder.GetInsertBlock()->getTerminator())
      builder.CreateBr(end);
    enterBlock(elseBlock);
    otherwise();
  }
  enterBlock(end);
}

void FunctionEmitter::requireHardwareFor(QualType type, SourceRange use) {
  if (!module.target.isHardwareGpu())
    return;
  TypeKind kind = (type->isComplex() ? type->element() : type)->kind;
  if ((kind != TypeKind::LongDouble && kind != TypeKind::Float128) ||
      std::exchange(lacksHardware, true))
    return;
  module.diagnostics
      .error("type-not-on-gpu"_id, use.begin ? use : SourceRange{currentPlace, currentPlace},
             "{0} cannot compute with '{1}'", module.target.name, type.unqualified())
      .note({}, "the widest floating type on a GPU is 'double'");
}

} // namespace ompc
