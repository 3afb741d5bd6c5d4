// The device runtime does the combining (runtime/device/Reduction.cpp), and is handed the operator
// as a function. Threads meet in their team's memory, and teams in a buffer that has a slot for
// each.
#include "codegen/offload/Offload.h"

namespace ompc {

using llvm::Value;

/// The runtime's code is inlined for each variable, and LLVM's time grows with the square of a
/// function's size. So the variables of a very long list share one copy of it.
static void callRuntime(const Region &region, Entry entry, llvm::ArrayRef<Value *> arguments) {
  constexpr size_t MostInlined = 16;
  size_t variables = 0;
  for (const Clause *clause : region.plan.clauses)
    variables += clause->kind == OMPC_reduction ? clause->items.size() : 0;
  llvm::CallInst *call = region.call(entry, arguments);
  if (variables > MostInlined)
    call->setIsNoInline();
}

void device::reduce(const Region &region, const PartialResult &result) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *size = builder.getInt64(result.size);
  Value *received = region.function.temporaryBytes(result.size, result.alignment, "received");
  llvm::SmallVector<Value *> arguments{region.ident(), result.original, result.values, result.count,
                                       size,           result.combiner, received};

  const KernelPlan *kernel = region.plan.enclosingKernel();
  if (!kernel || !llvm::is_contained(kernel->crossTeamReductions, &result.plan))
    return callRuntime(region, Entry::ReduceThreads, arguments);

  auto &[buffer, taken, bytesBefore] = region.openmp.reductionSlots;
  bytesBefore = taken ? bytesBefore : builder.getInt64(0);
  arguments.append({buffer, builder.getInt32(taken++), bytesBefore});
  const bool isFlat = kernel->shape == KernelShape::Flat;
  callRuntime(region, isFlat ? Entry::ReduceGrid : Entry::ReduceTeams, arguments);
  if (taken < kernel->crossTeamReductions.size())
    bytesBefore =
        builder.CreateAdd(bytesBefore, slotBytes(builder, builder.CreateMul(result.count, size)));
}

Value *device::slotBytes(llvm::IRBuilder<> &builder, Value *bytes) {
  return builder.CreateAnd(builder.CreateAdd(bytes, builder.getInt64(abi::SlotAlignment - 1)),
                           -abi::SlotAlignment, "slot.bytes");
}

} // namespace ompc
