// The host's memory for variables that have an allocator, and for `groupprivate` ones.
#include "codegen/host/Host.h"

namespace ompc::host {

using llvm::Value;

Value *allocate(OpenMPEmitter &openmp, FunctionEmitter &function, const Copy &copy,
                const Home &home, Value *bytes) {
  llvm::IRBuilder<> &builder = function.builder;
  Value *allocator = builder.CreateIntToPtr(
      home.allocator ? function.value(*home.allocator) : builder.getInt64(0), builder.getPtrTy());
  Value *thread =
      openmp.builder.getOrCreateThreadID(llvm::ConstantPointerNull::get(builder.getPtrTy()));
  Value *memory = builder.CreateCall(
      openmp.builder.getOrCreateRuntimeFunctionPtr(OMPRTL___kmpc_aligned_alloc),
      {thread, builder.getInt64(home.alignment), bytes, allocator}, copy.variable.name);
  function.addCleanup(
      [&, memory, allocator] { openmp.builder.createOMPFree(builder, memory, allocator); });
  return memory;
}

Value *groupVariable(OpenMPEmitter &openmp, const VarDecl &variable) {
  llvm::IRBuilder<> &builder = openmp.module.builder;
  const Home home = openmp.plans.homeOf({variable}, /*isOnDevice=*/false);
  llvm::CallInst *call =
      callEntry(builder, Entry::GroupVariable,
                {openmp.module.symbol(variable), builder.getInt64(variable.type->size()),
                 builder.getInt64(home.alignment)},
                variable.name);
  // A function runs in one contention group from its start to its end, so one call will do.
  call->setDoesNotAccessMemory();
  return call;
}

} // namespace ompc::host
