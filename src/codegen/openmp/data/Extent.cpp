// Evaluates array sections and iterators.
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

Value *valueCountOf(const Region &region, const Iterator &iterator) {
  FunctionEmitter &function = region.function;
  Value *begin = function.value(*iterator.begin), *end = function.value(*iterator.end);
  return region.openmp.builder.calculateCanonicalLoopTripCount(
      region.builder, begin, end, function.value(*iterator.step), /*IsSigned=*/true,
      /*InclusiveStop=*/false, "iterator");
}

void forEachValue(const Region &region, llvm::ArrayRef<Iterator> iterators, Code code) {
  if (iterators.empty())
    return code();
  FunctionEmitter &function = region.function;
  const Iterator &iterator = iterators.front();
  const LValue variable = function.declare(*iterator.variable);
  Value *begin = function.value(*iterator.begin), *step = function.value(*iterator.step);
  region.repeat(valueCountOf(region, iterator), "iterator", [&](Value *index) {
    Value *value = region.builder.CreateAdd(begin, region.builder.CreateMul(index, step));
    function.store(variable, function.convert(value, iterator.begin->type, variable.type));
    forEachValue(region, iterators.drop_front(), code);
  });
}

} // namespace ompc
