// A variable that each thread writes before it reads wants to be private. One that is only ever
// updated, by one operator, wants a reduction.
#include "frontend/plan/Accesses.h"

#include "frontend/plan/kernels/Strides.h"

namespace ompc {
namespace {

bool contains(const Stmt &outer, const Stmt &inner) {
  return outer.range.begin.offset <= inner.range.begin.offset &&
         inner.range.end.offset <= outer.range.end.offset;
}

llvm::StringRef reductionBy(BinaryOp op) {
  // clang-format off
  switch (op) {
  case BinaryOp::Add:
  case BinaryOp::Subtract:   return "+";
  case BinaryOp::Multiply:   return "*";
  case BinaryOp::BitAnd:     return "&";
  case BinaryOp::BitOr:      return "|";
  case BinaryOp::BitXor:     return "^";
  case BinaryOp::LogicalAnd: return "&&";
  case BinaryOp::LogicalOr:  return "||";
  default:                   return "";
  }
  // clang-format on
}

/// For a `condition` under which `target` takes `value`, as in `if (x > top) top = x`.
llvm::StringRef extremumBy(const Expr &condition, const Expr &target, const Expr &value) {
  const auto *test = dyn_cast<BinaryExpr>(condition.written());
  if (!test || test->op < BinaryOp::Less || test->op > BinaryOp::GreaterEqual)
    return "";
  const bool leftIsGreater = test->op == BinaryOp::Greater || test->op == BinaryOp::GreaterEqual;
  const auto compares = [&](const Expr &left, const Expr &right) {
    return areAlike(*test->left->written(), *left.written()) &&
           areAlike(*test->right->written(), *right.written());
  };
  const bool valueIsLeft = compares(value, target);
  return !valueIsLeft && !compares(target, value) ? ""
         : valueIsLeft == leftIsGreater           ? "max"
                                                  : "min";
}

/// The operator with which a write folds something in, and the statement that does so.
std::pair<llvm::StringRef, const Stmt *> foldOf(const Access &write) {
  const auto *assignment = dyn_cast<AssignExpr>(write.change);
  if (!assignment || assignment->op)
    return {assignment ? reductionBy(*assignment->op) : "+", write.change};
  const Expr &value = *assignment->value->written();
  if (const auto *choice = dyn_cast<ConditionalExpr>(&value); choice && choice->then)
    return {extremumBy(*choice->condition, *choice->otherwise, *choice->then), write.change};
  if (write.kind == Access::Write) {
    const auto *choice = write.context ? dyn_cast<IfStmt>(write.context->statement) : nullptr;
    return {choice ? extremumBy(*choice->condition, *write.object, value) : "", choice};
  }
  if (const auto *binary = dyn_cast<BinaryExpr>(&value))
    return {reductionBy(binary->op), write.change};
  const auto *call = dyn_cast<CallExpr>(&value);
  const llvm::StringRef name = call && call->directCallee() ? call->directCallee()->name : "";
  return {name.starts_with("fmax") ? "max" : name.starts_with("fmin") ? "min" : "", write.change};
}

llvm::StringRef reductionOf(llvm::ArrayRef<Access> all) {
  llvm::StringRef common;
  std::vector<const Stmt *> folds;
  for (const Access &access : llvm::make_filter_range(all, std::mem_fn(&Access::writes))) {
    const auto [name, statement] = foldOf(access);
    if (name.empty() || access.isUsed || (!common.empty() && name != common))
      return "";
    common = name;
    if (access.kind == Access::Write || !isa<IncrementExpr>(statement))
      folds.push_back(statement);
  }
  const bool isOnlyFolded = llvm::all_of(all, [&](const Access &access) {
    return access.writes() || (access.reads() && llvm::any_of(folds, [&](const Stmt *fold) {
                                 return contains(*fold, *access.object);
                               }));
  });
  return isOnlyFolded ? common : "";
}

bool isScratch(llvm::ArrayRef<Access> all, const RegionPlan &leaf) {
  const Access &first = all.front();
  const bool isOptional = first.isInside([&](const Stmt &around) {
    const auto *construct = dyn_cast<ConstructStmt>(&around);
    if (!contains(*leaf.innermost().body, around))
      return false;
    return construct ? !construct->directive->hasLeaf(
                           {OMPD_for, OMPD_distribute, OMPD_simd, OMPD_loop, OMPD_parallel})
                     : !llvm::all_of(all, [&](const Access &access) {
                         return contains(around, *access.object);
                       });
  });
  if (first.kind != Access::Write || isOptional || first.isThroughPointer ||
      llvm::all_of(all, [](const Access &access) { return access.kind == Access::Write; }))
    return false;
  // Elements that differ from one iteration to the next are meant to be shared.
  const RegionPlan *loop = leaf.sibling(OMPD_for);
  for (const RegionPlan *inside : leaf.uses.regions)
    if (inside->kind == OMPD_for && contains(*inside->innermost().body, *first.object))
      loop = inside;
  if (!loop || !arrayOf(*first.object))
    return !arrayOf(*first.object);
  const Strides strides(*leaf.innermost().body);
  const LoopNest &nest = *loop->innermost().loops;
  return llvm::all_of(
      llvm::ArrayRef(nest.loops).take_front(nest.collapsed), [&](const CanonicalLoop &shared) {
        const std::optional<Stride> stride = strides.of(*first.object, *shared.variable);
        return stride && stride->is(0);
      });
}

} // namespace

std::string clauseAgainstRace(Accesses &accesses, const RegionPlan &leaf, const VarDecl &variable) {
  const llvm::ArrayRef<Access> all = accesses.inside(*leaf.directive, variable);
  if (all.empty())
    return "";
  if (isScratch(all, leaf))
    return ("private(" + variable.name + ")").str();
  const QualType type = variable.type;
  const llvm::StringRef name =
      withoutArrays(type->isPointer() ? type->element() : type)->isArithmetic() ? reductionOf(all)
                                                                                : "";
  return name.empty() ? ""
                      : ("reduction(" + name + ": " + variable.name +
                         (type->isPointer() ? "[0:length])" : ")"))
                            .str();
}

} // namespace ompc
