// Evaluates array sections.
#include "codegen/openmp/data/Extent.h"

namespace ompc {

using llvm::Value;

/// The array that a section or subscript picks from; null if it picks from what a pointer points
/// to.
static const Expr *arrayUnder(const Expr &item) {
  const Expr *base = nullptr;
  if (const auto *section = dyn_cast<SectionExpr>(&item))
    base = section->base;
  else if (const auto *subscript = dyn_cast<SubscriptExpr>(&item))
    base = subscript->base;
  return base && base->written()->type->isArray() ? base->written() : nullptr;
}

static Value *lengthOf(FunctionEmitter &function, const SectionExpr &section, Value *stride) {
  if (section.length)
    return function.value(*section.length);
  Value *rest = function.lengthOf(*arrayUnder(section)->type.as<ArrayType>());
  if (section.lower)
    rest = function.builder.CreateSub(rest, function.value(*section.lower));
  return stride ? divideUp(function.builder, rest, stride) : rest;
}

StridedExtent stridedExtentOf(FunctionEmitter &function, const Expr &item) {
  llvm::IRBuilder<> &builder = function.builder;
  StridedExtent extent{{function.place(item).pointer, function.sizeOf(item.type)}};
  for (const Expr *level = &item; level; level = arrayUnder(*level)) {
    const auto *section = dyn_cast<SectionExpr>(level);
    if (!section)
      continue;
    Value *stride = section->stride ? function.value(*section->stride) : nullptr;
    Value *length = lengthOf(function, *section, stride);
    Value *element = function.sizeOf(section->type);
    if (level == &item && !stride)
      extent.first.bytes = builder.CreateMul(length, element, "bytes");
    else
      extent.dimensions.insert(extent.dimensions.begin(),
                               {length, stride ? builder.CreateMul(stride, element) : element});
  }
  return extent;
}

Extent extentOf(FunctionEmitter &function, const Expr &item) {
  llvm::IRBuilder<> &builder = function.builder;
  auto [extent, dimensions] = stridedExtentOf(function, item);
  for (const auto &[count, strideBytes] : llvm::reverse(dimensions)) {
    Value *toLastRun =
        builder.CreateMul(builder.CreateSub(count, builder.getInt64(1)), strideBytes);
    Value *isEmpty =
        builder.CreateOr(builder.CreateIsNull(count), builder.CreateIsNull(extent.bytes));
    extent.bytes = builder.CreateSelect(isEmpty, builder.getInt64(0),
                                        builder.CreateAdd(toLastRun, extent.bytes), "bytes");
  }
  return extent;
}

} // namespace ompc
