// A GPU thread's stack is its own. So a local of the main thread that a parallel region may see is
// globalized: it gets its room from the runtime, in the team's memory.
#include "codegen/offload/Offload.h"
#include "codegen/openmp/data/Storage.h"
#include "frontend/ast/Walk.h"

namespace ompc {
namespace {

using llvm::Value;

constexpr uint64_t RuntimeAlignment = 16;

bool needsTeamMemory(OpenMPEmitter &openmp, const FunctionEmitter &function,
                     const VarDecl &variable) {
  const Target &target = openmp.module.target;
  const FunctionDecl *owner = openmp.region ? openmp.region->function : function.definition;
  // On `cpu`, the one thread of a team has nobody to share with.
  return target.kind != Target::Kind::Cpu && owner &&
         openmp.plans.needsTeamMemory(variable, openmp.region, *owner);
}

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

} // namespace

Value *device::allocateShared(OpenMPEmitter &openmp, FunctionEmitter &function,
                              const VarDecl &variable) {
  if (Value *early = openmp.allocatedEarly.lookup(&variable);
      early || !needsTeamMemory(openmp, function, variable))
    return early;
  const bool isInKernel = openmp.region && openmp.region->enclosingKernel();
  if (isInKernel && !variable.type->isVariableLength() && openmp.plans.isTeamShared(variable))
    return teamSharedStorage(openmp, variable);
  function.locate(variable.range.begin); // where remarks about it belong
  return globalize(openmp, function, variable.name, function.sizeOf(variable.type),
                   alignmentOf(openmp, variable));
}

Value *device::globalize(OpenMPEmitter &openmp, FunctionEmitter &function, llvm::StringRef name,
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

void device::allocateSkippable(OpenMPEmitter &openmp, FunctionEmitter &function, const Stmt &body) {
  Locals locals;
  locals.collect(body);
  if (locals.hasJumps)
    llvm::append_range(locals.literals, locals.declared);
  const LoopNest *nest = openmp.region ? openmp.region->loops : nullptr;
  for (const VarDecl *variable : locals.literals) {
    if (!variable->isAutomatic() || variable->type->isVariableLength() ||
        (nest && nest->iterates(*variable)))
      continue;
    openmp.allocatedEarly.erase(variable);
    if (Value *storage = allocateShared(openmp, function, *variable))
      openmp.allocatedEarly[variable] = storage;
  }
}

llvm::Constant *device::teamSharedStorage(OpenMPEmitter &openmp, const VarDecl &variable) {
  constexpr unsigned SharedAddressSpace = 3;
  llvm::Constant *&storage = openmp.emitted[&variable];
  if (!storage) {
    llvm::Type *type = openmp.module.memoryType(variable.type);
    const bool isExternal = variable.linkage == Linkage::External;
    auto *global = new llvm::GlobalVariable(
        openmp.module.module, type, false,
        isExternal ? llvm::GlobalValue::LinkOnceAnyLinkage : llvm::GlobalValue::InternalLinkage,
        llvm::UndefValue::get(type), variable.name + "_shared", nullptr,
        llvm::GlobalValue::NotThreadLocal, SharedAddressSpace);
    global->setAlignment(llvm::Align(alignmentOf(openmp, variable)));
    storage = openmp.module.genericPointer(global);
  }
  return storage;
}

} // namespace ompc
