// Gives variables their storage, and finds it again.
#include "codegen/c/Calls.h"
#include "codegen/c/DebugInfo.h"
#include "codegen/c/FunctionEmitter.h"

namespace ompc {
namespace {

/// Smaller locals mostly end up in registers, where sharing stack space gains nothing.
constexpr uint64_t SmallestWithLifetime = 32;

unsigned stackAddressSpace(const Target &target) {
  return target.kind == Target::Kind::Amd ? 5 : 0;
}

llvm::Value *createAlloca(FunctionEmitter &function, llvm::Type *type, llvm::Value *count,
                          llvm::Align alignment, const llvm::Twine &name) {
  llvm::IRBuilder<> &builder = function.builder;
  unsigned addressSpace = stackAddressSpace(function.module.target);
  llvm::Value *slot = builder.Insert(new llvm::AllocaInst(type, addressSpace, count, alignment),
                                     addressSpace ? name + ".stack" : name);
  return builder.CreateAddrSpaceCast(slot, builder.getPtrTy(), name);
}

} // namespace

llvm::IRBuilderBase::InsertPoint FunctionEmitter::allocaPoint() {
  return {slotsBlock, slotsBlock->getTerminator()->getIterator()};
}

llvm::Value *FunctionEmitter::createSlot(llvm::Type *type, llvm::Align alignment,
                                         const llvm::Twine &name) {
  llvm::IRBuilderBase::InsertPointGuard guard(builder);
  builder.restoreIP(allocaPoint());
  builder.SetCurrentDebugLocation({});
  return createAlloca(*this, type, nullptr, alignment, name);
}

llvm::Value *FunctionEmitter::temporary(llvm::Type *type, const llvm::Twine &name) {
  // The LLVM type of a struct does not say how it is aligned. 16 bytes suit every basic type.
  uint64_t size = module.module.getDataLayout().getTypeAllocSize(type);
  return createSlot(type, llvm::Align(llvm::PowerOf2Ceil(std::clamp<uint64_t>(size, 1, 16))), name);
}

llvm::Value *FunctionEmitter::temporaryBytes(uint64_t size, llvm::Align alignment,
                                             const llvm::Twine &name) {
  return createSlot(llvm::ArrayType::get(builder.getInt8Ty(), size), alignment, name);
}

LValue FunctionEmitter::temporaryObject(QualType type, const llvm::Twine &name) {
  type = type.unqualified();
  llvm::Align alignment(std::max(type.alignment(), type->alignment()));
  return objectAt(createSlot(module.memoryType(type), alignment, name), type);
}

llvm::Value *FunctionEmitter::allocateBytes(llvm::Value *size, llvm::Align alignment,
                                            const llvm::Twine &name) {
  return createAlloca(*this, builder.getInt8Ty(), size, alignment, name);
}

LValue FunctionEmitter::allocate(QualType type, const llvm::Twine &name, uint64_t alignment) {
  llvm::Align aligned = storageAlignment(type, llvm::Align(std::max(alignment, type.alignment())));
  llvm::Value *pointer;
  if (type->isVariableLength()) {
    llvm::Value *stack = builder.CreateStackSave("stack");
    addCleanup([this, stack] { builder.CreateStackRestore(stack); });
    pointer = allocateBytes(sizeOf(type), aligned, name);
  } else {
    pointer = createSlot(module.memoryType(type), aligned, name);
  }
  return {.pointer = pointer, .type = type, .alignment = aligned, .base = pointer};
}

void FunctionEmitter::limitLifetime(llvm::Value *slot) {
  lifetimeMarkers.push_back(builder.CreateLifetimeStart(slot));
  addCleanup([this, slot] { lifetimeMarkers.push_back(builder.CreateLifetimeEnd(slot)); });
}

LValue FunctionEmitter::declare(const VarDecl &variable) {
  llvm::Value *address = module.openmp.allocateLocal(*this, variable);
  if (!address) {
    llvm::StringRef name = variable.name.empty() ? "unnamed" : variable.name;
    address = allocate(variable.type, name + ".addr", variable.alignment).pointer;

    // A jump may skip a declaration, and a compound literal may not be evaluated at all.
    bool isAlwaysDeclared =
        !jumps.cases && !jumps.sawLabel() && !variable.isHidden && !variable.isParameter;
    if (module.options.optimization > 0 && !module.target.isDevice() && isAlwaysDeclared &&
        !variable.type->isVariableLength() && variable.type->size() >= SmallestWithLifetime)
      limitLifetime(address);
  }
  module.instrumentation->variable(*this, variable, address);
  bind(variable, address);
  return addressOf(variable);
}

void FunctionEmitter::define(const VarDecl &variable) {
  if (variable.hasStaticStorage) {
    // Otherwise it waits for its first use, but a debugger should find it in any case.
    if (module.options.debugInfo && !module.target.isDevice())
      module.symbol(variable);
    return;
  }
  LValue object = declare(variable);
  if (variable.initializer)
    initialize(object, *variable.initializer);
  else
    module.instrumentation->unset(*this, variable, variable.range);
  if (const FunctionDecl *cleanup = variable.cleanup)
    addCleanup([this, cleanup, object] {
      emitCall(*this, *cleanup, {{object.pointer, cleanup->signature().parameters.front()}});
    });
}

void FunctionEmitter::bind(const VarDecl &variable, llvm::Value *address) {
  bindings.emplace_back(&variable, std::exchange(addresses[&variable], address));
  if (debugInfo)
    debugInfo->describe(variable, address);
}

void FunctionEmitter::unbindDownTo(size_t count, Scope::Kind kind) {
  for (; bindings.size() > count; bindings.pop_back()) {
    auto [variable, hidden] = bindings.back();
    // An array's length outlives its block in the type of a statement expression.
    if (kind == Scope::Kind::Region || !variable->isHidden || hidden)
      addresses[variable] = hidden;
  }
}

LValue FunctionEmitter::addressOf(const VarDecl &variable) {
  llvm::Value *address = addresses.lookup(&variable);
  if (!address && variable.isAutomatic())
    llvm::report_fatal_error("'" + variable.name + "' has no storage in " + function.getName());
  if (!address)
    address = module.openmp.addressOfStatic(*this, variable);
  if (!address) {
    llvm::GlobalValue *global = module.symbol(variable, {currentPlace, currentPlace});
    address = global->isThreadLocal()
                  ? static_cast<llvm::Value *>(builder.CreateThreadLocalAddress(global))
                  : module.genericPointer(global);
  }
  // Only the type's alignment is certain, since the variable may be bound to a copy.
  return objectAt(address, variable.type);
}

} // namespace ompc
