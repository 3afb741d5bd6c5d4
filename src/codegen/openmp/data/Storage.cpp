// Globalization on a device, and the `allocate` directive and clause.
#include "codegen/openmp/data/Storage.h"

#include "frontend/ast/Walk.h"

namespace ompc {
namespace {

using llvm::Value;

constexpr uint64_t RuntimeAlignment = 16;

const Clause *allocationOf(const OpenMPEmitter &openmp, const VarDecl &variable) {
  if (const RegionPlan *region = openmp.region; region && region->planOf(variable))
    for (const Clause *clause : region->clauses)
      if (clause->kind == OMPC_allocate && region->planOf(variable)->isPrivate() &&
          llvm::any_of(clause->items, [&](const ListItem &i) { return i.variable == &variable; }))
        return clause;
  const auto &declared = openmp.plans.unit.openmp.allocations;
  const auto found = declared.find(&variable);
  return found == declared.end() ? nullptr : &found->second;
}

uint64_t alignmentOf(const VarDecl &variable, const Clause *allocation) {
  return std::max(
      {variable.type.alignment(), variable.alignment, allocation ? allocation->alignment : 0});
}

bool needsTeamMemory(OpenMPEmitter &openmp, const FunctionEmitter &function,
                     const VarDecl &variable) {
  const Target &target = openmp.module.target;
  const FunctionDecl *owner = openmp.region ? openmp.region->function : function.definition;
  // On `cpu`, the one thread of a team has nobody to share with.
  return target.isDevice() && target.kind != Target::Kind::Cpu && owner &&
         openmp.plans.needsTeamMemory(variable, openmp.region, *owner);
}

Value *callRuntime(OpenMPEmitter &openmp, omp::RuntimeFunction entry,
                   llvm::ArrayRef<Value *> arguments, const llvm::Twine &name = "") {
  return openmp.module.builder.CreateCall(
      openmp.builder.getOrCreateRuntimeFunction(openmp.module.module, entry), arguments, name);
}

Value *globalize(OpenMPEmitter &openmp, FunctionEmitter &function, llvm::StringRef name,
                 Value *bytes, uint64_t alignment) {
  llvm::IRBuilder<> &builder = function.builder;
  if (alignment > RuntimeAlignment)
    bytes = builder.CreateAdd(bytes, builder.getInt64(alignment));
  auto *memory = cast<llvm::CallInst>(
      callRuntime(openmp, OMPRTL___kmpc_alloc_shared, bytes, name + ".shared"));
  memory->addRetAttr(
      llvm::Attribute::getWithAlignment(builder.getContext(), llvm::Align(RuntimeAlignment)));
  function.addCleanup([&openmp, memory, bytes] {
    callRuntime(openmp, OMPRTL___kmpc_free_shared, {memory, bytes});
  });
  if (alignment <= RuntimeAlignment)
    return memory;
  Value *negated = builder.CreateNeg(builder.CreatePtrToInt(memory, builder.getInt64Ty()));
  return builder.CreatePtrAdd(memory, builder.CreateAnd(negated, alignment - 1), name);
}

Value *allocateOnHost(OpenMPEmitter &openmp, FunctionEmitter &function, const VarDecl &variable,
                      const Clause &allocation) {
  llvm::IRBuilder<> &builder = function.builder;
  Value *allocator = builder.CreateIntToPtr(allocation.value ? function.value(*allocation.value)
                                                             : builder.getInt64(0),
                                            builder.getPtrTy());
  Value *thread = callRuntime(openmp, OMPRTL___kmpc_global_thread_num,
                              llvm::ConstantPointerNull::get(builder.getPtrTy()), "thread");
  Value *memory = callRuntime(openmp, OMPRTL___kmpc_aligned_alloc,
                              {thread, builder.getInt64(alignmentOf(variable, &allocation)),
                               function.sizeOf(variable.type), allocator},
                              variable.name);
  function.addCleanup([&openmp, thread, memory, allocator] {
    callRuntime(openmp, OMPRTL___kmpc_free, {thread, memory, allocator});
  });
  return memory;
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

Value *allocateOffStack(OpenMPEmitter &openmp, FunctionEmitter &function, const VarDecl &variable) {
  if (const auto early = openmp.allocatedEarly.find(&variable);
      early != openmp.allocatedEarly.end())
    return early->second;
  const Clause *allocation = allocationOf(openmp, variable);
  if (allocation && !openmp.module.target.isDevice())
    return allocateOnHost(openmp, function, variable, *allocation);

  // Whatever its allocator, a variable that each thread has for itself stays on that thread's
  // stack.
  if (!needsTeamMemory(openmp, function, variable)) {
    if (!allocation)
      return nullptr;
    return function.allocate(variable.type, variable.name, alignmentOf(variable, allocation))
        .pointer;
  }
  const bool isInKernel = openmp.region && openmp.region->enclosing(OMPD_target);
  if (isInKernel && !variable.type->isVariableLength() && openmp.plans.isTeamShared(variable))
    return teamSharedStorage(openmp, variable);
  function.locate(variable.range.begin); // where remarks about it belong
  return globalize(openmp, function, variable.name, function.sizeOf(variable.type),
                   alignmentOf(variable, allocation));
}

void allocateSkippable(OpenMPEmitter &openmp, FunctionEmitter &function, const Stmt &body) {
  if (!openmp.module.target.isDevice())
    return;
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
    if (needsTeamMemory(openmp, function, *variable)) {
      Value *storage = allocateOffStack(openmp, function, *variable);
      openmp.allocatedEarly[variable] = storage;
    }
  }
}

Value *allocatePart(const Region &region, const VarDecl &variable, Value *bytes) {
  FunctionEmitter &function = region.function;
  const uint64_t alignment = std::max(variable.type.alignment(), RuntimeAlignment);
  // What a pointer points to is shared whenever the pointer is, even by value.
  const bool mayBeShared = region.target().isDevice() &&
                           region.target().kind != Target::Kind::Cpu &&
                           region.openmp.plans.isSerialBeforeParallel(&region.plan);
  if (mayBeShared)
    return globalize(region.openmp, function, variable.name, bytes, alignment);
  if (const auto *known = dyn_cast<llvm::ConstantInt>(bytes)) {
    const QualType type = arrayOf(region.openmp.plans.arena, basicType(TypeKind::UnsignedChar),
                                  known->getZExtValue());
    return function.allocate(type, variable.name + ".part", alignment).pointer;
  }
  Value *stack = region.builder.CreateStackSave("stack");
  function.addCleanup([&builder = region.builder, stack] { builder.CreateStackRestore(stack); });
  return function.allocateBytes(bytes, llvm::Align(alignment), variable.name + ".part");
}

llvm::Constant *teamSharedStorage(OpenMPEmitter &openmp, const VarDecl &variable) {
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
    global->setAlignment(llvm::Align(alignmentOf(variable, allocationOf(openmp, variable))));
    storage = openmp.module.genericPointer(global);
  }
  return storage;
}

} // namespace ompc
