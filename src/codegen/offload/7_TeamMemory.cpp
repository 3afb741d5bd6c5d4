// A GPU thread's stack is its own. So a local of the main thread that a parallel region may see is
// globalized: it gets its room from the runtime, in the team's memory.
#include "codegen/offload/Offload.h"
#include "codegen/openmp/Storage.h"
#include "frontend/ast/Walk.h"

namespace ompc {
namespace {

using llvm::Value;

constexpr uint64_t RuntimeAlignment = 16;

/// Those of a body itself, not of the constructs in it.
struct Locals {
  void collect(const Stmt &node) {
    hasJumps |= isa<LabelStmt, CaseStmt>(node);
    if (const auto *declaration = dyn_cast<DeclarationStmt>(&node))
      llvm::append_range(declared, declaration->variables);
    if (const auto *literal = dyn_cast<CompoundLiteralExpr>(&node))
      literals.push_back(literal->object);
    if (!isa<ConstructStmt>(node))
      forEachChild(node, [&](const Stmt &child) { collect(child); });
  }

  std::vector<const VarDecl *> declared, literals;
  bool hasJumps = false;
};

Value *globalize(OpenMPEmitter &openmp, FunctionEmitter &function, llvm::StringRef name,
                 Value *bytes, uint64_t alignment) {
  llvm::IRBuilder<> &builder = function.builder;
  if (alignment > RuntimeAlignment)
    bytes = builder.CreateAdd(bytes, builder.getInt64(alignment));
  auto *memory =
      builder.CreateCall(openmp.builder.getOrCreateRuntimeFunctionPtr(OMPRTL___kmpc_alloc_shared),
                         bytes, name + ".shared");
  memory->addRetAttr(
      llvm::Attribute::getWithAlignment(builder.getContext(), llvm::Align(RuntimeAlignment)));
  function.addCleanup([&, memory, bytes] {
    builder.CreateCall(openmp.builder.getOrCreateRuntimeFunctionPtr(OMPRTL___kmpc_free_shared),
                       {memory, bytes});
  });
  if (alignment <= RuntimeAlignment)
    return memory;
  Value *negated = builder.CreateNeg(builder.CreatePtrToInt(memory, builder.getInt64Ty()));
  return builder.CreatePtrAdd(memory, builder.CreateAnd(negated, alignment - 1), name);
}

} // namespace

Value *device::allocate(OpenMPEmitter &openmp, FunctionEmitter &function, const Copy &copy,
                        const Home &home, Value *bytes) {
  llvm::IRBuilder<> &builder = function.builder;
  if (home.kind == Home::SharedMemory)
    return teamSharedStorage(openmp, copy.variable);
  if (home.kind == Home::Team) {
    if (!copy.isSection)
      function.locate(copy.variable.range.begin); // where remarks about it belong
    return globalize(openmp, function, copy.variable.name, bytes, home.alignment);
  }
  Value *allocator =
      builder.CreateZExtOrTrunc(function.value(*home.allocator), builder.getInt64Ty());
  Value *memory =
      callEntry(builder, Entry::AllocateLocal, {builder.getInt64(home.alignment), bytes, allocator},
                copy.variable.name);
  function.addCleanup(
      [&builder, memory, allocator] { callEntry(builder, Entry::Free, {memory, allocator}); });
  return memory;
}

void device::allocateSkippable(OpenMPEmitter &openmp, FunctionEmitter &function, const Stmt &body) {
  Locals locals;
  locals.collect(body);
  if (locals.hasJumps)
    llvm::append_range(locals.literals, locals.declared);
  const LoopNest *nest = openmp.region ? openmp.region->loops : nullptr;
  for (const VarDecl *variable : locals.literals) {
    const Copy copy = openmp.copyOf(function, *variable);
    if (variable->isAutomatic() && !variable->type->isVariableLength() &&
        !(nest && nest->iterates(*variable)) &&
        openmp.plans.homeOf(copy, /*isOnDevice=*/true).kind == Home::Team)
      openmp.allocatedEarly[{variable, copy.leaf}] = allocateCopy(openmp, function, copy);
  }
}

llvm::Constant *device::teamSharedStorage(OpenMPEmitter &openmp, const VarDecl &variable) {
  llvm::Constant *&storage = openmp.emitted[&variable];
  if (!storage) {
    llvm::Type *type = openmp.module.memoryType(variable.type);
    const bool isExternal = variable.linkage == Linkage::External;
    auto *global = new llvm::GlobalVariable(
        openmp.module.module, type, false,
        isExternal ? llvm::GlobalValue::LinkOnceAnyLinkage : llvm::GlobalValue::InternalLinkage,
        llvm::UndefValue::get(type), variable.name + "_shared", nullptr,
        llvm::GlobalValue::NotThreadLocal, SharedAddressSpace);
    global->setAlignment(llvm::Align(openmp.plans.homeOnGpu({variable, openmp.region}).alignment));
    storage = openmp.module.genericPointer(global);
  }
  return storage;
}

} // namespace ompc
