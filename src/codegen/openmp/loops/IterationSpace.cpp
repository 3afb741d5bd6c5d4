// Counts the iterations of canonical loops, and finds the variables' values from a count.
#include "codegen/openmp/loops/IterationSpace.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

using llvm::Value;

static Value *asInteger(llvm::IRBuilder<> &builder, Value *value) {
  return value->getType()->isPointerTy() ? builder.CreatePtrToInt(value, builder.getInt64Ty())
                                         : value;
}

static bool isOne(const Value *value) {
  return isa<llvm::ConstantInt>(value) && cast<llvm::ConstantInt>(value)->isOne();
}

/// From zero or above, so that neither its variable nor its distance from the start can wrap.
static bool climbsFromZero(const CanonicalLoop &loop, const Value *lower) {
  return loop.variable->type->isSigned() && loop.isAscending && isa<llvm::ConstantInt>(lower) &&
         !cast<llvm::ConstantInt>(lower)->isNegative();
}

IterationSpace::IterationSpace(const Region &region, const LoopNest &nest)
    : region(region), nest(nest) {
  llvm::IRBuilder<> &builder = region.builder;
  count = builder.getInt64(1);
  for (unsigned level = 0; level < nest.loops.size(); ++level) {
    enclose(level);
    if (level >= nest.collapsed)
      continue;
    Value *size = box[level].count;
    if (const uint64_t step = nest.generated[level].step; step > 1)
      size = divideUp(builder, size, builder.getInt64(step), "tiles");
    sizes.push_back(size);
    count = level == 0 ? size : builder.CreateMul(count, size, "iterations");
  }
  region.locate();
}

IterationSpace::Bounds IterationSpace::evaluate(const CanonicalLoop &loop, bool mayWrap) const {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const QualType type = loop.variable->type, compared = loop.bound->type;
  Value *lower = function.value(*loop.lower);
  Value *from = asInteger(builder, function.convert(lower, type.unqualified(), compared));
  Value *to = asInteger(builder, function.value(*loop.bound));
  auto *wide = cast<llvm::IntegerType>(from->getType());
  auto *own = cast<llvm::IntegerType>(type->isPointer() ? wide : lower->getType());

  Value *step = loop.step ? region.integer(*loop.step, wide) : llvm::ConstantInt::get(wide, 1);
  if (type->isPointer())
    step = builder.CreateMul(step, function.sizeOf(type->element()));
  if (loop.subtractsStep)
    step = builder.CreateNeg(step);
  // An unsigned variable steps down by wrapping round in its own width, not in a wider bound's.
  Value *stride = loop.isAscending ? step : builder.CreateNeg(step);
  if (!type->isSigned() && own->getBitWidth() >= 32)
    stride = builder.CreateZExt(builder.CreateTrunc(stride, own), wide);

  Value *low = loop.isAscending ? from : to, *high = loop.isAscending ? to : from;
  Value *span = builder.CreateSub(high, low, "span");
  Value *count;
  if (loop.runsUntilEqual) {
    count = builder.CreateUDiv(builder.CreateTrunc(span, own), builder.CreateTrunc(stride, own));
  } else {
    using enum llvm::CmpInst::Predicate;
    const auto order = loop.isInclusive ? ICMP_ULE : ICMP_ULT;
    const auto signedOrder = llvm::ICmpInst::getSignedPredicate(order);
    Value *runs =
        mayWrap && !compared->isSigned()
            ? builder.CreateICmp(signedOrder, llvm::ConstantInt::get(wide, 0), span, "runs")
            : builder.CreateICmp(compared->isSigned() ? signedOrder : order, low, high, "runs");
    Value *one = llvm::ConstantInt::get(wide, 1);
    if (!isOne(stride)) {
      // A loop that never runs may have a step of zero.
      Value *divisor = isa<llvm::Constant>(stride) ? stride : larger(builder, stride, one);
      span = builder.CreateUDiv(loop.isInclusive ? span : builder.CreateSub(span, one), divisor);
    }
    if (!isOne(stride) || loop.isInclusive)
      span = builder.CreateAdd(builder.CreateZExtOrTrunc(span, builder.getInt64Ty()),
                               builder.getInt64(1));
    count = builder.CreateSelect(runs, span, llvm::Constant::getNullValue(span->getType()));
  }
  return {lower, builder.CreateTrunc(step, own),
          builder.CreateZExtOrTrunc(count, builder.getInt64Ty(), loop.variable->name + ".count"),
          to};
}

/// Bounds are linear in the outer variable, so a loop is longest at one of that variable's
/// extremes.
void IterationSpace::enclose(unsigned level) {
  llvm::IRBuilder<> &builder = region.builder;
  const CanonicalLoop &loop = nest.loops[level];
  const bool isDependedOn = llvm::any_of(nest.loops, [&](auto &l) { return l.dependsOn == level; });
  extremes.emplace_back();
  if (!loop.dependsOn) {
    const Bounds &bounds = box.emplace_back(evaluate(loop));
    if (isDependedOn)
      extremes.back() = {
          bounds.lower,
          valueAt(bounds, builder.CreateSub(larger(builder, bounds.count, builder.getInt64(1)),
                                            builder.getInt64(1)))};
    return;
  }

  const CanonicalLoop &outer = nest.loops[*loop.dependsOn];
  const FunctionEmitter::Scope scope(region.function);
  region.function.bind(*outer.variable,
                       region.function.temporaryObject(outer.variable->type, "corner").pointer);
  Value *longest = builder.getInt64(0);
  Bounds bounds;
  for (Value *extreme : extremes[*loop.dependsOn]) {
    set(outer, extreme);
    // The extremes of a loop with empty rows may be values that its variable never takes.
    bounds = evaluate(loop, /*mayWrap=*/outer.dependsOn.has_value());
    longest = larger(builder, longest, bounds.count, loop.variable->name + ".most");
    if (!isDependedOn)
      continue;
    Value *limit = builder.CreateTrunc(bounds.limit, bounds.step->getType());
    if (!loop.isInclusive)
      limit = builder.CreateSelect(
          builder.CreateIsNull(bounds.count), limit,
          builder.CreateAdd(
              limit, llvm::ConstantInt::getSigned(limit->getType(), loop.isAscending ? -1 : 1)));
    extremes.back().append(
        {bounds.lower, builder.CreateBitOrPointerCast(limit, bounds.lower->getType())});
  }
  bounds.count = longest;
  box.push_back(bounds);
}

Value *IterationSpace::valueAt(const Bounds &bounds, Value *index, bool cannotWrap) const {
  llvm::IRBuilder<> &builder = region.builder;
  Value *distance = builder.CreateZExtOrTrunc(index, bounds.step->getType());
  if (!isOne(bounds.step))
    distance = builder.CreateMul(distance, bounds.step);
  if (bounds.lower->getType()->isPointerTy())
    return builder.CreatePtrAdd(bounds.lower, distance);
  const auto *constant = dyn_cast<llvm::ConstantInt>(bounds.lower);
  return constant && constant->isZero()
             ? distance
             : builder.CreateAdd(bounds.lower, distance, "", false, cannotWrap);
}

void IterationSpace::set(const CanonicalLoop &loop, Value *value) const {
  region.function.store(region.function.addressOf(*loop.variable), value);
}

IterationSpace::Bounds IterationSpace::boundsNow(unsigned level) const {
  return nest.loops[level].dependsOn ? evaluate(nest.loops[level]) : box[level];
}

void IterationSpace::declareVariables() const {
  const llvm::SaveAndRestore inside(region.openmp.region, &region.plan);
  for (const CanonicalLoop &loop : nest.loops)
    if (loop.declaresVariable)
      region.function.declare(*loop.variable);
}

IterationSpace::Indices IterationSpace::indicesOf(Value *iteration) const {
  llvm::IRBuilder<> &builder = region.builder;
  Indices indices(sizes.size());
  for (size_t level = sizes.size(); level-- > 1;) {
    indices[level] =
        builder.CreateURem(iteration, sizes[level], nest.loops[level].variable->name + ".index");
    iteration = builder.CreateUDiv(iteration, sizes[level]);
  }
  if (!sizes.empty())
    indices[0] = iteration;
  return indices;
}

Value *IterationSpace::iterationAt(const Indices &indices) const {
  Value *iteration = indices.front();
  for (const auto &[index, size] : llvm::drop_begin(llvm::zip(indices, sizes)))
    iteration = region.builder.CreateAdd(region.builder.CreateMul(iteration, size), index);
  return iteration;
}

/// Sets the variables of as many loops as there are indices, and runs `inside` if those are real.
void IterationSpace::enter(const Indices &indices, Code inside, unsigned level) const {
  if (level == indices.size())
    return inside();
  const Bounds bounds = boundsNow(level);
  const auto descend = [&] {
    // Knowing that the sum does not wrap, LLVM folds it into the addresses that are made from it.
    set(nest.loops[level],
        valueAt(bounds, indices[level], climbsFromZero(nest.loops[level], bounds.lower)));
    enter(indices, inside, level + 1);
  };
  if (!nest.loops[level].dependsOn)
    return descend();
  region.function.emitIf(region.builder.CreateICmpULT(indices[level], bounds.count), "in.nest",
                         descend);
}

/// Runs the generated loops from `position` inwards. Of each loop of the source, those around them
/// have so many iterations in hand.
void IterationSpace::runGenerated(size_t position, const Indices &shared, Indices firsts,
                                  Indices lengths, Code inside) const {
  if (position == nest.generated.size())
    return enter(firsts, inside);
  llvm::IRBuilder<> &builder = region.builder;
  const unsigned level = nest.generated[position].level;
  Value *step = builder.getInt64(nest.generated[position].step);
  const auto takeStep = [&](Value *number) {
    Value *offset = isOne(step) ? number : builder.CreateNUWMul(number, step);
    firsts[level] = builder.CreateNUWAdd(firsts[level], offset);
    lengths[level] = smaller(builder, step, builder.CreateNUWSub(lengths[level], offset));
    runGenerated(position + 1, shared, firsts, lengths, inside);
  };
  if (position < shared.size())
    takeStep(shared[position]);
  else if (isOne(step))
    region.repeat(lengths[level], "in.tile", takeStep);
  else
    region.repeat(divideUp(builder, lengths[level], step), "tile", takeStep);
}

void IterationSpace::run(Value *iteration, const Indices &indices, Body body) const {
  const auto inside = [&] { body(iteration); };
  if (!nest.isTransformed())
    return enter(indices, inside);
  runGenerated(0, indices, Indices(box.size(), region.builder.getInt64(0)),
               llvm::map_to_vector(box, std::mem_fn(&Bounds::count)), inside);
}

/// Consecutive iterations of the innermost loop. Its variable steps as in the user's own loop,
/// which is the form that vectorises.
llvm::CanonicalLoopInfo *IterationSpace::runRow(Indices indices, Value *first, Value *length,
                                                Body body) const {
  llvm::IRBuilder<> &builder = region.builder;
  const CanonicalLoop &loop = nest.loops.back();
  Value *index = indices.pop_back_val();
  llvm::CanonicalLoopInfo *row = nullptr;
  enter(indices, [&] {
    const Bounds bounds = boundsNow(indices.size());
    if (loop.dependsOn)
      length =
          smaller(builder, length,
                  builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, bounds.count, index));
    const LValue next =
        region.function.temporaryObject(loop.variable->type, loop.variable->name + ".next");
    region.function.store(next, valueAt(bounds, index));
    row = region.repeat(length, loop.variable->name, [&](Value *offset) {
      Value *value = region.function.load(next);
      set(loop, value);
      // The step past the last iteration may overflow, but its result is never used.
      const bool isSignedInt =
          loop.variable->type->isSigned() && loop.variable->type->size() >= 4 &&
          !region.openmp.module.options.signedOverflowWraps &&
          (!loop.step || loop.step->written()->type->size() <= loop.variable->type->size());
      region.function.store(next,
                            value->getType()->isPointerTy()
                                ? builder.CreatePtrAdd(value, bounds.step)
                                : builder.CreateAdd(value, bounds.step, "", false, isSignedInt));
      body(builder.CreateNUWAdd(first, offset, "iteration"));
    });
  });
  return row;
}

llvm::CanonicalLoopInfo *IterationSpace::run(Value *first, Value *end, Body body) const {
  llvm::IRBuilder<> &builder = region.builder;
  Value *length = builder.CreateNUWSub(end, first, "length");
  if (sizes.size() == 1)
    return runRow({first}, first, length, body);

  // One division for each row, not for each iteration.
  llvm::CanonicalLoopInfo *innermost = nullptr;
  region.function.emitIf(builder.CreateIsNotNull(length), "any.rows", [&] {
    Value *width = sizes.back();
    Value *firstRow = builder.CreateNUWSub(first, builder.CreateURem(first, width), "first.row");
    region.stride(firstRow, end, width, "row", [&](Value *rowStart) {
      Value *from = larger(builder, rowStart, first, "from");
      Value *to = smaller(builder, builder.CreateNUWAdd(rowStart, width), end, "to");
      innermost = runRow(indicesOf(from), from, builder.CreateNUWSub(to, from), body);
    });
  });
  return innermost;
}

void IterationSpace::emitBody() const {
  FunctionEmitter &function = region.function;
  region.emitAsBody([&] {
    for (const Stmt *statement : nest.before)
      function.emit(*statement);
    function.emitLoopBody(nest.body);
    for (const Stmt *statement : nest.after)
      function.emit(*statement);
  });
  region.locate();
}

bool IterationSpace::fitsInInt() const {
  const auto *known = dyn_cast<llvm::ConstantInt>(count);
  return known ? known->getValue().isIntN(31) : sizes.size() == 1 && fitsInInt(0);
}

bool IterationSpace::fitsInInt(unsigned level) const {
  if (const auto *known = dyn_cast<llvm::ConstantInt>(sizes[level]))
    return known->getValue().isIntN(31);
  const CanonicalLoop &loop = nest.loops[level];
  return loop.bound->type->kind == TypeKind::Int && !loop.isInclusive && !loop.runsUntilEqual &&
         climbsFromZero(loop, box[level].lower);
}

Value *IterationSpace::lastIteration() const {
  llvm::IRBuilder<> &builder = region.builder;
  Value *last = builder.CreateSub(count, builder.getInt64(1), "last");
  if (nest.isRectangular())
    return last;

  FunctionEmitter &function = region.function;
  Value *found = function.temporary(builder.getInt64Ty(), "last.real");
  builder.CreateStore(count, found);
  llvm::BasicBlock *done = function.createBlock("search.end");
  region.stride(builder.getInt64(0), count, builder.getInt64(1), "search", [&](Value *back) {
    Value *candidate = builder.CreateSub(last, back);
    run(candidate, [&](Value *) {
      builder.CreateStore(candidate, found);
      builder.CreateBr(done);
    });
  });
  function.enterBlock(done);
  return builder.CreateLoad(builder.getInt64Ty(), found, "last");
}

void IterationSpace::setFinalValues() const {
  llvm::IRBuilder<> &builder = region.builder;
  Indices finals;
  for (const auto &[level, loop] : llvm::enumerate(nest.loops)) {
    const Bounds bounds = boundsNow(level);
    finals.push_back(valueAt(bounds, bounds.count));
    if (!nest.isRectangular())
      set(loop, valueAt(bounds, builder.CreateSub(bounds.count, builder.getInt64(1))));
  }
  for (const auto &[loop, value] : llvm::zip(nest.loops, finals))
    set(loop, value);
}

void IterationSpace::setFinalValuesIfReached(unsigned level) const {
  set(nest.loops[level], valueAt(box[level], box[level].count));
  if (level + 1 < box.size())
    region.function.emitIf(region.builder.CreateIsNotNull(box[level].count), "has.run",
                           [&] { setFinalValuesIfReached(level + 1); });
}

} // namespace ompc
