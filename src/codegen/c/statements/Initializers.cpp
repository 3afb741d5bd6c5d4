// Initializes automatic objects (C11 6.7.9).
#include "codegen/c/Constants.h"
#include "codegen/c/FunctionEmitter.h"

namespace ompc {
namespace {

/// A short list is cheaper as stores, and so is one that leaves most of a large object zero.
bool isWorthACopy(const InitListExpr &list, uint64_t size) {
  return list.elements.size() > 4 && size <= 32 * list.elements.size();
}

/// True if the elements follow each other without a gap to the end, so nothing is left to clear.
bool namesEveryByte(const InitListExpr &list, uint64_t size) {
  uint64_t end = 0;
  for (const InitListExpr::Element &element : list.elements) {
    if (element.bitField || element.offset != end)
      return false;
    end += element.type->size();
  }
  return end == size;
}

void clear(FunctionEmitter &function, const LValue &object) {
  function.builder.CreateMemSet(object.pointer, function.builder.getInt8(0),
                                function.sizeOf(object.type), object.alignment);
}

void initializeWithString(FunctionEmitter &function, const LValue &array, const StringExpr &text) {
  uint64_t size = array.type->size();
  if (text.bytes.size() < size)
    clear(function, array);
  function.builder.CreateMemCpy(array.pointer, array.alignment, function.module.stringLiteral(text),
                                llvm::Align(1), std::min<uint64_t>(size, text.bytes.size()));
}

void initializeWithList(FunctionEmitter &function, const LValue &object, const InitListExpr &list) {
  if (list.elements.empty())
    return clear(function, object);

  uint64_t size = object.type->size();
  if (isWorthACopy(list, size))
    if (llvm::Constant *image = foldLocalInitializer(function.module, object.type, list)) {
      if (image->isNullValue())
        return clear(function, object);
      llvm::Constant *source = function.module.constantObject(image, object.alignment, "initial");
      function.builder.CreateMemCpy(object.pointer, object.alignment, source, object.alignment,
                                    size);
      return;
    }

  if (!namesEveryByte(list, size))
    clear(function, object);
  for (const InitListExpr::Element &element : list.elements) {
    LValue part = function.partOf(object, element.offset, element.type, "part");
    part.bitField = element.bitField;
    function.initialize(part, *element.value);
  }
}

} // namespace

void FunctionEmitter::initialize(const LValue &object, const Expr &initializer) {
  LValue fresh = object;
  fresh.expr = nullptr;
  if (const auto *list = dyn_cast<InitListExpr>(&initializer))
    initializeWithList(*this, fresh, *list);
  else if (const auto *text = dyn_cast<StringExpr>(&initializer))
    initializeWithString(*this, fresh, *text);
  else
    store(fresh, value(initializer));
}

} // namespace ompc
