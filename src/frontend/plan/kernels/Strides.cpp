// Differentiates an address by a loop's variable, through locals that get only one value.
#include "frontend/plan/kernels/Strides.h"

#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"

#include <llvm/Support/MathExtras.h>

namespace ompc {
namespace {

using Slope = std::optional<Stride>;

bool isZero(const Slope &slope) { return slope && slope->is(0); }

Slope times(Slope slope, int64_t constant) {
  return slope && !llvm::MulOverflow(slope->constant, constant, slope->constant) ? slope
                                                                                 : std::nullopt;
}

Slope times(Slope slope, const Expr &factor) {
  if (const auto constant = evaluateInteger(factor))
    return times(slope, constant->extOrTrunc(64).getSExtValue());
  if (slope)
    slope->factors.push_back(&factor);
  return slope;
}

Slope times(Slope slope, QualType element) {
  const auto *row = element.as<ArrayType>();
  if (!element->isVariableLength())
    return element->isComplete() ? times(slope, element->size()) : std::nullopt;
  if (!row->length && !row->lengthVariable->initializer)
    return isZero(slope) ? slope : std::nullopt;
  return times(row->length ? times(slope, *row->length)
                           : times(slope, *row->lengthVariable->initializer),
               row->elementType);
}

Slope plus(Slope a, const Slope &b) {
  if (isZero(a) || isZero(b))
    return isZero(a) ? b : a;
  const bool canAdd = a && b && a->factors.empty() && b->factors.empty();
  return canAdd && !llvm::AddOverflow(a->constant, b->constant, a->constant) ? a : std::nullopt;
}

/// The object that the node reads or writes, if it does.
const Expr *objectOf(const Stmt &node) {
  if (const auto *assignment = dyn_cast<AssignExpr>(&node))
    return assignment->target;
  if (const auto *increment = dyn_cast<IncrementExpr>(&node))
    return increment->operand;
  const auto *load = dyn_cast<CastExpr>(&node);
  return load && load->castKind == CastKind::Load ? load->operand : nullptr;
}

} // namespace

Strides::Strides(const Stmt &code) {
  llvm::DenseSet<const Stmt *> steps;
  const auto give = [&](const VarDecl *variable, const Expr *value) {
    if (const auto [entry, isFirst] = values.try_emplace(variable, value); !isFirst)
      entry->second = value && entry->second && areAlike(*value, *entry->second) ? value : nullptr;
  };
  forEachNode(code, [&](const Stmt &node) {
    const auto *loop = dyn_cast<ForStmt>(&node);
    if (const Expr *stepped = loop && loop->increment ? objectOf(*loop->increment) : nullptr) {
      counters[variableOf(*stepped)] = loop;
      steps.insert(loop->increment);
    }
    if (const auto *declaration = dyn_cast<DeclarationStmt>(&node))
      for (const VarDecl *variable : declaration->variables)
        if (variable->initializer)
          give(variable, variable->initializer);
    if (const auto *unary = dyn_cast<UnaryExpr>(&node); unary && unary->op == UnaryOp::AddressOf)
      give(variableOf(*unary->operand), nullptr);
    const Expr *object = objectOf(node);
    const auto *assignment = dyn_cast<AssignExpr>(&node);
    if (object && arrayOf(*object))
      accesses.push_back(object);
    else if (object && !isa<CastExpr>(node) && !steps.contains(&node))
      give(variableOf(*object), assignment && !assignment->op ? assignment->value : nullptr);
  });
  counters.remove_if([](const auto &entry) { return !entry.first; });
}

Slope Strides::of(const Expr &object, const VarDecl &counter) const {
  if (const auto *element = dyn_cast<SubscriptExpr>(&object))
    return plus(slope(*element->base, counter),
                times(slope(*element->index, counter), object.type));
  if (const auto *member = dyn_cast<MemberExpr>(&object))
    return of(*member->record, counter);
  if (const auto *unary = dyn_cast<UnaryExpr>(&object); unary && unary->op == UnaryOp::Dereference)
    return slope(*unary->operand, counter);
  // Each thread has its own copy of what the loop declares.
  const VarDecl *variable = variableOf(object);
  const ForStmt *loop = counters.lookup(&counter);
  const bool isOwn = variable && loop && variable->isAutomatic() &&
                     variable->range.begin.offset > loop->range.begin.offset;
  return variable && !isOwn ? Slope(Stride()) : std::nullopt;
}

bool Strides::isDense(const Expr &object, const VarDecl &counter) const {
  const Slope stride = of(object, counter);
  const auto bytes = int64_t(object.type->isVariableLength() ? 0 : object.type->size());
  return stride && (stride->is(0) || stride->is(bytes) || stride->is(-bytes));
}

Slope Strides::slope(const Expr &value, const VarDecl &counter) const {
  if (evaluateInteger(value) || isa<SizeOfExpr>(value))
    return Stride();
  if (const auto *binary = dyn_cast<BinaryExpr>(&value))
    return slopeOfBinary(*binary, counter);
  if (const auto *unary = dyn_cast<UnaryExpr>(&value)) {
    if (unary->op == UnaryOp::AddressOf)
      return of(*unary->operand, counter);
    return unary->op == UnaryOp::Negate ? times(slope(*unary->operand, counter), -1) : std::nullopt;
  }
  const auto *conversion = dyn_cast<CastExpr>(&value);
  if (!conversion)
    return std::nullopt;
  const Expr &operand = *conversion->operand;
  if (conversion->castKind == CastKind::Decay)
    return of(operand, counter);
  if (conversion->castKind == CastKind::Convert)
    return value.type->size() >= 4 && !value.type->isFloating() ? slope(operand, counter)
                                                                : std::nullopt;
  if (const VarDecl *variable = variableOf(operand))
    return slopeOfVariable(*variable, counter);
  return isZero(of(operand, counter)) ? Slope(Stride()) : std::nullopt;
}

Slope Strides::slopeOfVariable(const VarDecl &variable, const VarDecl &counter) const {
  if (&variable == &counter)
    return Stride{1};
  if (!values.contains(&variable))
    return Stride();
  if (const auto found = known.find({&variable, &counter}); found != known.end())
    return found->second;
  const Expr *value = values.lookup(&variable);
  if (!value || !open.insert(&variable).second)
    return std::nullopt;
  const Slope result = slope(*value, counter);
  open.erase(&variable);
  return known[{&variable, &counter}] = result;
}

Slope Strides::slopeOfBinary(const BinaryExpr &binary, const VarDecl &counter) const {
  const Slope left = slope(*binary.left, counter);
  Slope right = slope(*binary.right, counter);
  if (isZero(left) && isZero(right))
    return left;
  if (binary.type->isPointer())
    right = times(right, binary.type->element());
  const auto shift = evaluateInteger(*binary.right);
  switch (binary.op) {
  case BinaryOp::Add:
    return plus(left, right);
  case BinaryOp::Subtract:
    return plus(left, times(right, -1));
  case BinaryOp::Multiply:
    return isZero(right)  ? times(left, *binary.right)
           : isZero(left) ? times(right, *binary.left)
                          : std::nullopt;
  case BinaryOp::ShiftLeft:
    return shift && shift->ult(32) ? times(left, int64_t(1) << shift->getZExtValue())
                                   : std::nullopt;
  default:
    return std::nullopt;
  }
}

const Expr *arrayOf(const Expr &object) {
  if (const auto *member = dyn_cast<MemberExpr>(&object))
    return arrayOf(*member->record);
  const auto *element = dyn_cast<SubscriptExpr>(&object);
  if (!element)
    return nullptr;
  const Expr &base = *element->base->written();
  return isa<SubscriptExpr>(base) ? arrayOf(base) : &base;
}

} // namespace ompc
