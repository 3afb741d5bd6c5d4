// The `allocate` directive and clause, and the copies of array sections.
#include "codegen/openmp/data/Storage.h"

#include "codegen/offload/Offload.h"

namespace ompc {

using llvm::Value;

static const Clause *allocationOf(const OpenMPEmitter &openmp, const VarDecl &variable) {
  if (const RegionPlan *region = openmp.region; region && region->planOf(variable))
    for (const Clause *clause : region->clauses)
      if (clause->kind == OMPC_allocate && region->planOf(variable)->isPrivate() &&
          llvm::any_of(clause->items, [&](const ListItem &i) { return i.variable == &variable; }))
        return clause;
  const auto &declared = openmp.plans.unit.openmp.allocations;
  const auto found = declared.find(&variable);
  return found == declared.end() ? nullptr : &found->second;
}

uint64_t alignmentOf(const OpenMPEmitter &openmp, const VarDecl &variable) {
  const Clause *allocation = allocationOf(openmp, variable);
  const VarDecl *handle =
      allocation && allocation->value ? variableOf(*allocation->value) : nullptr;
  const RegionPlan *target =
      handle && openmp.region ? openmp.region->enclosing(OMPD_target) : nullptr;
  const VariablePlan *made = target ? target->planOf(*handle) : nullptr;
  return std::max(
      {variable.type.alignment(), variable.alignment, allocation ? allocation->alignment : 0,
       made && made->item && made->item->allocator ? made->item->allocator->alignment : 0});
}

Value *allocateOffStack(OpenMPEmitter &openmp, FunctionEmitter &function, const VarDecl &variable) {
  const bool isDevice = openmp.module.target.isDevice();
  Value *shared = isDevice ? device::allocateShared(openmp, function, variable) : nullptr;
  const Clause *allocation = allocationOf(openmp, variable);
  if (shared || !allocation)
    return shared;
  // Whatever its allocator, what a device's thread has for itself stays on its stack.
  if (isDevice)
    return function.allocate(variable.type, variable.name, alignmentOf(openmp, variable)).pointer;

  llvm::IRBuilder<> &builder = function.builder;
  Value *allocator = builder.CreateIntToPtr(allocation->value ? function.value(*allocation->value)
                                                              : builder.getInt64(0),
                                            builder.getPtrTy());
  Value *thread =
      openmp.builder.getOrCreateThreadID(llvm::ConstantPointerNull::get(builder.getPtrTy()));
  Value *memory =
      builder.CreateCall(openmp.builder.getOrCreateRuntimeFunctionPtr(OMPRTL___kmpc_aligned_alloc),
                         {thread, builder.getInt64(alignmentOf(openmp, variable)),
                          function.sizeOf(variable.type), allocator},
                         variable.name);
  function.addCleanup(
      [&, memory, allocator] { openmp.builder.createOMPFree(builder, memory, allocator); });
  return memory;
}

Value *groupCopyOnHost(OpenMPEmitter &openmp, const VarDecl &variable) {
  llvm::IRBuilder<> &builder = openmp.module.builder;
  llvm::CallInst *call =
      callEntry(builder, Entry::GroupVariable,
                {openmp.module.symbol(variable), builder.getInt64(variable.type->size()),
                 builder.getInt64(alignmentOf(openmp, variable))},
                variable.name);
  // A function runs in one team from its start to its end, so one call will do.
  call->setDoesNotAccessMemory();
  return call;
}

Value *allocatePart(const Region &region, const VarDecl &variable, Value *bytes) {
  FunctionEmitter &function = region.function;
  const uint64_t alignment = std::max<uint64_t>(variable.type.alignment(), 16);
  // What a pointer points to is shared whenever the pointer is, even by value.
  const bool mayBeShared = region.target().isDevice() &&
                           region.target().kind != Target::Kind::Cpu &&
                           region.openmp.plans.isSerialBeforeParallel(&region.plan);
  if (mayBeShared)
    return device::globalize(region.openmp, function, variable.name, bytes, alignment);
  llvm::IRBuilder<> &builder = region.builder;
  Value *small = bytesOnStack(builder, bytes), *onStack;
  if (const auto *known = dyn_cast<llvm::ConstantInt>(small)) {
    onStack = function.temporaryBytes(known->getZExtValue(), llvm::Align(alignment),
                                      variable.name + ".part");
  } else {
    Value *stack = builder.CreateStackSave("stack");
    function.addCleanup([&builder, stack] { builder.CreateStackRestore(stack); });
    onStack = function.allocateBytes(small, llvm::Align(alignment), variable.name + ".part");
  }
  if (small == bytes)
    return onStack;
  // Asked for no bytes, the heap gives null.
  Value *rest = builder.CreateSub(bytes, small), *asked = builder.getInt64(alignment),
        *none = builder.getInt64(0);
  Value *onHeap = region.target().isDevice()
                      ? region.call(Entry::AllocateCopy, {asked, rest})
                      : region.call(Entry::AlignedAllocate, {asked, rest, none});
  function.addCleanup([region, onHeap, none] { region.call(Entry::Free, {onHeap, none}); });
  return isa<llvm::Constant>(small) ? onHeap
                                    : builder.CreateSelect(builder.CreateIsNull(rest), onStack,
                                                           onHeap, variable.name + ".part");
}

Value *bytesOnStack(llvm::IRBuilder<> &builder, Value *bytes) {
  return builder.CreateSelect(
      builder.CreateICmpULE(bytes, builder.getInt64(abi::LargestCopyOnStack)), bytes,
      builder.getInt64(0));
}

} // namespace ompc
