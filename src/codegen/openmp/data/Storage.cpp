// The homes that the host and a device provide alike: the stack and the heap.
#include "codegen/openmp/Storage.h"

namespace ompc {

using llvm::Value;

static Value *onStackOrHeap(FunctionEmitter &function, const llvm::Twine &name, Value *bytes,
                            uint64_t alignment) {
  llvm::IRBuilder<> &builder = function.builder;
  Value *small = bytesOnStack(builder, bytes), *onStack;
  if (const auto *known = dyn_cast<llvm::ConstantInt>(small)) {
    onStack = function.temporaryBytes(known->getZExtValue(), llvm::Align(alignment), name);
  } else {
    Value *stack = builder.CreateStackSave("stack");
    function.addCleanup([&builder, stack] { builder.CreateStackRestore(stack); });
    onStack = function.allocateBytes(small, llvm::Align(alignment), name);
  }
  if (small == bytes)
    return onStack;
  // Asked for no bytes, the heap gives null.
  Value *rest = builder.CreateSub(bytes, small), *asked = builder.getInt64(alignment),
        *none = builder.getInt64(0);
  Value *onHeap = function.module.target.isDevice()
                      ? callEntry(builder, Entry::AllocateCopy, {asked, rest})
                      : callEntry(builder, Entry::AlignedAllocate, {asked, rest, none});
  function.addCleanup(
      [&builder, onHeap, none] { callEntry(builder, Entry::Free, {onHeap, none}); });
  return isa<llvm::Constant>(small)
             ? onHeap
             : builder.CreateSelect(builder.CreateIsNull(rest), onStack, onHeap, name);
}

Value *allocateCopy(OpenMPEmitter &openmp, FunctionEmitter &function, const Copy &copy,
                    Value *bytes) {
  const VarDecl &variable = copy.variable;
  const Home home = openmp.plans.homeOf(copy, openmp.module.target.isDevice());
  if (home.kind == Home::Stack)
    return home.alignment <= std::max(variable.type.alignment(), variable.alignment)
               ? nullptr
               : function.allocate(variable.type, variable.name, home.alignment).pointer;
  bytes = bytes ? bytes : function.sizeOf(variable.type);
  if (home.kind == Home::StackOrHeap)
    return onStackOrHeap(function, variable.name + ".part", bytes, home.alignment);
  return openmp.allocate(function, copy, home, bytes);
}

Value *bytesOnStack(llvm::IRBuilder<> &builder, Value *bytes) {
  return builder.CreateSelect(
      builder.CreateICmpULE(bytes, builder.getInt64(abi::LargestCopyOnStack)), bytes,
      builder.getInt64(0));
}

} // namespace ompc
