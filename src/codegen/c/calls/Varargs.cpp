// Writes and walks lists of variable arguments.
#include "codegen/c/Calls.h"

#include "codegen/c/Abi.h"
#include "codegen/c/FunctionEmitter.h"

namespace ompc {
namespace {

// The layout of the host's va_list, and of the area where a variadic function saves its registers.
constexpr uint64_t GeneralOffsetField = 0, VectorOffsetField = 4, StackField = 8, SavedField = 16;
constexpr uint64_t ListSize = 24;
constexpr unsigned GeneralSize = 8, VectorSize = 16;
constexpr unsigned GeneralEnd = ArgumentRegisters.general * GeneralSize;
constexpr unsigned VectorEnd = GeneralEnd + ArgumentRegisters.vector * VectorSize;

llvm::Value *advance(llvm::IRBuilder<> &builder, llvm::Value *pointer, uint64_t bytes,
                     const llvm::Twine &name) {
  return bytes ? builder.CreatePtrAdd(pointer, builder.getInt64(bytes), name) : pointer;
}

/// Not with llvm.ptrmask: in a loop, it breaks the NVPTX back end's inference of address spaces.
llvm::Value *alignUp(llvm::IRBuilder<> &builder, llvm::Value *pointer, uint64_t alignment) {
  llvm::Value *address = builder.CreatePtrToInt(pointer, builder.getInt64Ty(), "address");
  llvm::Value *padding =
      builder.CreateAnd(builder.CreateNeg(address, "negated"), alignment - 1, "padding");
  return builder.CreatePtrAdd(pointer, padding, "next");
}

/// Copies the argument at `*cursor`, and steps past it. Each takes a whole number of slots.
void takeFromMemory(FunctionEmitter &function, llvm::Value *cursor, uint64_t slotSize,
                    const LValue &result) {
  llvm::IRBuilder<> &builder = function.builder;
  llvm::Value *next = builder.CreateLoad(builder.getPtrTy(), cursor, "next");
  if (uint64_t alignment = result.type->alignment(); alignment > slotSize)
    next = alignUp(builder, next, alignment);
  function.copy(result, function.objectAt(next, result.type));
  builder.CreateStore(advance(builder, next, llvm::alignTo(result.type->size(), slotSize), "rest"),
                      cursor);
}

void takeFromRegisters(FunctionEmitter &function, llvm::Value *list,
                       llvm::ArrayRef<Passing::Piece> pieces, const LValue &result) {
  llvm::IRBuilder<> &builder = function.builder;
  llvm::Value *saved = builder.CreateLoad(
      builder.getPtrTy(), advance(builder, list, SavedField, "saved.addr"), "saved");
  for (const Passing::Piece &piece : pieces) {
    bool isVector = piece.isInVectorRegister();
    llvm::Value *field =
        advance(builder, list, isVector ? VectorOffsetField : GeneralOffsetField, "offset.addr");
    llvm::Value *offset = builder.CreateLoad(builder.getInt32Ty(), field, "offset");
    llvm::Value *value = builder.CreateAlignedLoad(
        piece.type, builder.CreatePtrAdd(saved, offset, "piece.addr"), llvm::Align(8), "piece");
    LValue part = function.partOf(result, piece.offset, result.type, "piece");
    builder.CreateAlignedStore(value, part.pointer, part.alignment);
    builder.CreateStore(
        builder.CreateAdd(offset, builder.getInt32(isVector ? VectorSize : GeneralSize), "offset"),
        field);
  }
}

llvm::Value *hasRegistersLeft(llvm::IRBuilder<> &builder, llvm::Value *list, RegisterCount needed) {
  llvm::SmallVector<llvm::Value *, 2> tests;
  auto require = [&](uint64_t field, unsigned lastOffset) {
    llvm::Value *offset = builder.CreateLoad(
        builder.getInt32Ty(), advance(builder, list, field, "offset.addr"), "offset");
    tests.push_back(builder.CreateICmpULE(offset, builder.getInt32(lastOffset), "fits"));
  };
  if (needed.general)
    require(GeneralOffsetField, GeneralEnd - needed.general * GeneralSize);
  if (needed.vector)
    require(VectorOffsetField, VectorEnd - needed.vector * VectorSize);
  return builder.CreateAnd(tests);
}

} // namespace

llvm::Value *packArguments(FunctionEmitter &function, llvm::ArrayRef<Argument> arguments) {
  if (arguments.empty())
    return llvm::ConstantPointerNull::get(function.builder.getPtrTy());

  llvm::SmallVector<uint64_t, 8> offsets;
  uint64_t size = 0, alignment = 8;
  for (const Argument &argument : arguments) {
    offsets.push_back(llvm::alignTo(size, argument.type->alignment()));
    size = offsets.back() + argument.type->size();
    alignment = std::max(alignment, argument.type->alignment());
  }
  ArrayType bytes;
  bytes.elementType = basicType(TypeKind::Char);
  bytes.length = size;
  LValue buffer = function.allocate(&bytes, "varargs", alignment);
  for (auto [argument, offset] : llvm::zip(arguments, offsets))
    function.store(function.partOf(buffer, offset, argument.type, "vararg"), argument.value);
  return buffer.pointer;
}

void emitVaStart(FunctionEmitter &function, llvm::Value *list) {
  if (function.module.target.isDevice())
    function.builder.CreateStore(function.function.getArg(function.function.arg_size() - 1), list);
  else
    function.builder.CreateIntrinsic(llvm::Intrinsic::vastart, {list->getType()}, {list});
}

RValue emitVaArg(FunctionEmitter &function, llvm::Value *list, QualType type) {
  llvm::IRBuilder<> &builder = function.builder;
  LValue result = function.temporaryObject(type.type, "vararg.addr");
  auto takeFromStack = [&] {
    takeFromMemory(function, advance(builder, list, StackField, "next.addr"), GeneralSize, result);
  };
  if (function.module.target.isDevice())
    takeFromMemory(function, list, 1, result);
  else if (auto pieces = argumentPieces(builder.getContext(), type); pieces.empty())
    takeFromStack();
  else
    function.emitIf(
        hasRegistersLeft(builder, list, countRegisters(pieces)), "in.registers",
        [&] { takeFromRegisters(function, list, pieces, result); }, takeFromStack);
  return function.load(result);
}

void emitVaCopy(FunctionEmitter &function, llvm::Value *to, llvm::Value *from) {
  function.builder.CreateMemCpy(to, llvm::Align(8), from, llvm::Align(8), ListSize);
}

} // namespace ompc
