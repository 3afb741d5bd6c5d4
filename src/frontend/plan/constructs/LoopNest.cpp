// Takes `for` statements apart, and says what keeps one from being canonical.
#include "frontend/plan/LoopNest.h"

#include "frontend/ast/Constant.h"
#include "frontend/plan/RegionPlan.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/Support/CheckedArithmetic.h>

namespace ompc {
namespace {

bool mentions(const Expr *expr, const VarDecl &variable) {
  return expr && usesOf(*expr).variables.contains(&variable);
}

class NestAnalyzer {
public:
  NestAnalyzer(const Directive &directive, Diagnostics &diagnostics)
      : directive(directive), diagnostics(diagnostics) {}

  LoopNest analyze(const Stmt &body);

private:
  using Loops = std::vector<GeneratedLoop>;

  Loops readLoops(const Stmt &statement, unsigned count);
  Loops transform(const Directive &transformation, const Stmt *body, unsigned count);
  const Stmt &findLoop(const Stmt &statement, unsigned missing);
  void readStart(CanonicalLoop &loop);
  void readIncrement(CanonicalLoop &loop);
  void readTest(CanonicalLoop &loop);
  void checkDirection(CanonicalLoop &loop);
  void checkInvariance(CanonicalLoop &loop);
  bool isLinear(const Expr &bound, const VarDecl &outer);

  const Directive &directive;
  Diagnostics &diagnostics;
  LoopNest nest;
};

LoopNest NestAnalyzer::analyze(const Stmt &body) {
  if (const Clause *collapse = directive.clause(OMPC_collapse))
    nest.collapsed = countOf(collapse->value);

  if (directive.kind == OMPD_tile)
    nest.generated = transform(directive, &body, nest.collapsed = 0);
  else
    nest.generated = readLoops(body, nest.collapsed);
  const Clause *linear = directive.clause(OMPC_linear);
  if (!nest.isRectangular() && (nest.isTransformed() || linear))
    throw diagnostics.error(
        "needs-rectangular-nest"_id, linear ? linear->range : directive.nameRange,
        "{0} is not supported for a non-rectangular nest", linear ? "'linear'" : "tiling");

  const Clause *ordered = directive.clause(OMPC_ordered);
  const Stmt *inner = nest.body;
  for (size_t level = nest.loops.size(); ordered && level < countOf(ordered->value); ++level) {
    CanonicalLoop loop{dyn_cast<ForStmt>(&withoutBraces(*inner))};
    if (!loop.statement)
      throw diagnostics.error("too-few-ordered-loops"_id, inner->range,
                              "expected one 'for' loop here: 'ordered' needs {0} nested loops",
                              countOf(ordered->value));
    readStart(loop);
    if (!loop.declaresVariable)
      nest.orderedVariables.push_back(loop.variable);
    inner = loop.statement->body;
  }
  return std::move(nest);
}

/// The loops that run when `statement` does. The first `count` are canonical, and each goes through
/// another loop of the source.
NestAnalyzer::Loops NestAnalyzer::readLoops(const Stmt &statement, unsigned count) {
  nest.body = &statement;
  if (count == 0)
    return {};
  const Stmt &found = findLoop(statement, count);
  if (const auto *construct = dyn_cast<ConstructStmt>(&found))
    return transform(*construct->directive, construct->body, count);

  CanonicalLoop loop{cast<ForStmt>(&found)};
  readStart(loop);
  readIncrement(loop);
  readTest(loop);
  checkDirection(loop);
  checkInvariance(loop);
  Loops loops{{unsigned(nest.loops.size())}};
  nest.loops.push_back(loop);
  llvm::append_range(loops, readLoops(*loop.statement->body, count - 1));
  return loops;
}

/// Each loop that it applies to gets another around them all, which takes longer steps.
NestAnalyzer::Loops NestAnalyzer::transform(const Directive &transformation, const Stmt *body,
                                            unsigned count) {
  std::vector<uint64_t> sizes;
  if (const Clause *tile = transformation.clause(OMPC_sizes))
    for (const ListItem &size : tile->items)
      sizes.push_back(countOf(size.expr));
  else if (const Clause *partial = transformation.clause(OMPC_partial))
    sizes.push_back(partial->value ? countOf(partial->value) : 1);
  else
    throw diagnostics.error("directive-needs-loop"_id, transformation.range,
                            "'{0}' must be followed by a 'for' loop, not by another directive",
                            nameOf(directive.kind));
  if (sizes.size() < count)
    throw diagnostics.error("unsupported-tiling"_id, transformation.nameRange,
                            "this '{0}' makes {1} of the {2} loops that the directive above needs",
                            nameOf(transformation.kind), sizes.size(), count);

  const Loops inner = readLoops(*body, sizes.size());
  Loops loops;
  for (const auto &[size, loop] : llvm::zip_first(sizes, inner))
    loops.push_back({loop.level, llvm::SaturatingMultiply(loop.step, size)});
  llvm::append_range(loops, inner);
  return loops;
}

/// A `for` statement, or a directive that generates one.
const Stmt &NestAnalyzer::findLoop(const Stmt &statement, unsigned missing) {
  const auto isLoop = [](const Stmt *item) {
    const auto *construct = dyn_cast<ConstructStmt>(item);
    return construct ? construct->directive->hasLeaf({OMPD_tile, OMPD_unroll}) : isa<ForStmt>(item);
  };
  const Stmt &inner = withoutBraces(statement);
  if (isLoop(&inner) || (nest.loops.empty() && isa<ConstructStmt>(inner)))
    return inner;
  if (nest.loops.empty())
    throw diagnostics.error("directive-needs-loop"_id, inner.range,
                            "'{0}' must be followed by a 'for' loop", nameOf(directive.kind));

  const auto *block = dyn_cast<BlockStmt>(&inner);
  const size_t depth = nest.loops.size() + missing;
  if (!block || llvm::count_if(block->items, isLoop) != 1)
    throw diagnostics
        .error("too-few-loops"_id, inner.range,
               "expected one 'for' loop here: '{0}' needs {1} nested loops, and there are {2}",
               nest.collapsed == depth ? "collapse" : "tile", depth, nest.loops.size())
        .note(directive.range, "the directive is here");
  const auto loop = llvm::find_if(block->items, isLoop);
  nest.before.insert(nest.before.end(), block->items.begin(), loop);
  nest.after.insert(nest.after.begin(), loop + 1, block->items.end());
  return **loop;
}

void NestAnalyzer::readStart(CanonicalLoop &loop) {
  const Stmt *start = loop.statement->start;
  if (const auto *declaration = dyn_cast_if_present<DeclarationStmt>(start);
      declaration && declaration->variables.size() == 1) {
    loop.variable = declaration->variables[0];
    loop.lower = loop.variable->initializer;
    loop.declaresVariable = true;
  } else if (const auto *assign = dyn_cast_if_present<AssignExpr>(start); assign && !assign->op) {
    loop.variable = variableOf(*assign->target);
    loop.lower = assign->value;
  }
  const SourceRange range = start ? start->range : loop.statement->range;
  if (!loop.variable || !loop.lower)
    throw diagnostics.error("loop-start"_id, range,
                            "an OpenMP loop must start by setting one variable, as in 'int i = 0'");
  if (!loop.variable->type->isInteger() && !loop.variable->type->isPointer())
    throw diagnostics.error("loop-variable-type"_id, range,
                            "the variable of an OpenMP loop must be an integer or a pointer, but "
                            "'{0}' is a '{1}'",
                            loop.variable->name, loop.variable->type);
  if (nest.iterates(*loop.variable))
    throw diagnostics.error("loop-variable-reused"_id, range,
                            "'{0}' is already the variable of an outer loop", loop.variable->name);
}

void NestAnalyzer::readIncrement(CanonicalLoop &loop) {
  const Expr *increment = loop.statement->increment;
  const auto isVariable = [&](const Expr *expr) { return variableOf(*expr) == loop.variable; };
  const auto takeStep = [&](BinaryOp op, const Expr *step) {
    loop.step = step;
    loop.subtractsStep = op == BinaryOp::Subtract;
    return (op == BinaryOp::Add || op == BinaryOp::Subtract) && step->type->isInteger() &&
           !mentions(step, *loop.variable);
  };

  if (const auto *byOne = dyn_cast_if_present<IncrementExpr>(increment)) {
    loop.subtractsStep = byOne->isDecrement;
    if (isVariable(byOne->operand))
      return;
  } else if (const auto *assign = dyn_cast_if_present<AssignExpr>(increment);
             assign && isVariable(assign->target)) {
    const auto *sum = assign->op ? nullptr : dyn_cast<BinaryExpr>(assign->value->written());
    if ((assign->op && takeStep(*assign->op, assign->value)) ||
        (sum && isVariable(sum->left) && takeStep(sum->op, sum->right)) ||
        (sum && sum->op == BinaryOp::Add && isVariable(sum->right) && takeStep(sum->op, sum->left)))
      return;
  }
  throw diagnostics.error("loop-increment"_id, increment ? increment->range : loop.statement->range,
                          "the increment of an OpenMP loop must add a fixed amount to '{0}' or "
                          "subtract one, so that the iterations can be counted in advance",
                          loop.variable->name);
}

void NestAnalyzer::readTest(CanonicalLoop &loop) {
  const Expr *condition = loop.statement->condition;
  const auto *test = condition ? dyn_cast<BinaryExpr>(condition->written()) : nullptr;
  const bool isOnLeft = test && variableOf(*test->left) == loop.variable;
  const bool isOnRight = test && variableOf(*test->right) == loop.variable;
  const bool isOrdering = test && test->op >= BinaryOp::Less && test->op <= BinaryOp::GreaterEqual;
  if (isOnLeft == isOnRight || !(isOrdering || test->op == BinaryOp::NotEqual) ||
      mentions(isOnLeft ? test->right : test->left, *loop.variable))
    throw diagnostics.error("loop-test"_id, condition ? condition->range : loop.statement->range,
                            "the test of an OpenMP loop must compare '{0}' itself with a bound, by "
                            "<, <=, >, >= or !=",
                            loop.variable->name);

  loop.bound = isOnLeft ? test->right : test->left;
  loop.runsUntilEqual = !isOrdering;
  loop.isInclusive = test->op == BinaryOp::LessEqual || test->op == BinaryOp::GreaterEqual;
  loop.isAscending = (test->op == BinaryOp::Less || test->op == BinaryOp::LessEqual) == isOnLeft;
  if (!loop.bound->type->isInteger() && !loop.bound->type->isPointer())
    throw diagnostics.error("loop-bound-type"_id, loop.bound->range,
                            "the bound of an OpenMP loop must be an integer, not a '{0}'; cast it",
                            loop.bound->type);
}

void NestAnalyzer::checkDirection(CanonicalLoop &loop) {
  const std::optional<llvm::APSInt> step =
      loop.step ? evaluateInteger(*loop.step->written()) : llvm::APSInt::get(1);
  const SourceRange range = loop.statement->increment->range;
  const bool goesUp = step && step->isNegative() == loop.subtractsStep;
  if (loop.runsUntilEqual) {
    if (!step || (*step != 1 && *step != -1))
      throw diagnostics.error("loop-step-with-unequal"_id, range,
                              "an OpenMP loop that tests with != must step by 1 or -1");
    loop.isAscending = goesUp;
  } else if (step && (step->isZero() || goesUp != loop.isAscending)) {
    throw diagnostics.error("loop-direction"_id, range,
                            "this increment never takes '{0}' {1} to its bound",
                            loop.variable->name, loop.isAscending ? "up" : "down");
  }
}

/// Of the form `a * outer + b`.
bool NestAnalyzer::isLinear(const Expr &bound, const VarDecl &outer) {
  const Expr &expr = *bound.written();
  if (!mentions(&expr, outer) || variableOf(expr) == &outer)
    return true;
  if (const auto *unary = dyn_cast<UnaryExpr>(&expr))
    return unary->op <= UnaryOp::Negate && isLinear(*unary->operand, outer);
  if (const auto *conversion = dyn_cast<CastExpr>(&expr))
    return expr.type->size() >= conversion->operand->type->size() && expr.type->isInteger() &&
           isLinear(*conversion->operand, outer);
  const auto *binary = dyn_cast<BinaryExpr>(&expr);
  if (!binary || !isLinear(*binary->left, outer) || !isLinear(*binary->right, outer))
    return false;
  return binary->op == BinaryOp::Add || binary->op == BinaryOp::Subtract ||
         (binary->op == BinaryOp::Multiply &&
          mentions(binary->left, outer) != mentions(binary->right, outer));
}

void NestAnalyzer::checkInvariance(CanonicalLoop &loop) {
  for (const auto &[index, outer] : llvm::enumerate(nest.loops)) {
    const VarDecl &variable = *outer.variable;
    if (!mentions(loop.lower, variable) && !mentions(loop.bound, variable) &&
        !mentions(loop.step, variable))
      continue;
    if (loop.dependsOn || mentions(loop.step, variable) || !isLinear(*loop.lower, variable) ||
        !isLinear(*loop.bound, variable))
      throw diagnostics.error("nonlinear-bound"_id, loop.statement->condition->range,
                              "a collapsed loop may depend on one outer variable only, and only by "
                              "bounds of the form 'a * {0} + b'",
                              variable.name);
    loop.dependsOn = index;
  }

  // The code between the loops runs too late to give the inner one its bounds.
  UseCollector between;
  std::vector<const VarDecl *> changed;
  for (const Stmt *statement : nest.before) {
    between.visit(*statement);
    if (const auto *declaration = dyn_cast<DeclarationStmt>(statement))
      llvm::append_range(changed, declaration->variables);
  }
  for (const auto &[variable, use] : between.take().variables)
    if (use.isModified && !use.escapes && variable->type->isScalar())
      changed.push_back(variable);
  for (const VarDecl *variable : changed)
    for (const Expr *part : {loop.lower, loop.bound, loop.step})
      if (mentions(part, *variable))
        throw diagnostics.error("bound-from-outer-body"_id, part->range,
                                "a collapsed loop cannot depend on '{0}', which is set inside the "
                                "outer loop",
                                variable->name);
}

} // namespace

bool LoopNest::isRectangular() const {
  return llvm::none_of(loops, [](const CanonicalLoop &loop) { return loop.dependsOn.has_value(); });
}

static uint64_t tripCountOf(const CanonicalLoop &loop) {
  const auto small = [](const Expr &expr) -> std::optional<int64_t> {
    const auto value = evaluateInteger(expr);
    if (!value || !value->isRepresentableByInt64() || !llvm::isInt<62>(value->getExtValue()))
      return std::nullopt;
    return value->getExtValue();
  };
  const auto lower = small(*loop.lower), bound = small(*loop.bound);
  const auto step = loop.step ? small(*loop.step) : 1;
  if (!lower || !bound || !step || *step == 0)
    return 0;
  const int64_t span = (loop.isAscending ? *bound - *lower : *lower - *bound) + loop.isInclusive;
  return span > 0 ? llvm::divideCeil(span, std::abs(*step)) : 0;
}

uint64_t LoopNest::constantTripCount() const {
  uint64_t count = !isTransformed();
  for (const CanonicalLoop &loop : llvm::ArrayRef(loops).take_front(collapsed))
    count = llvm::checkedMulUnsigned(count, tripCountOf(loop)).value_or(0);
  return count;
}

bool LoopNest::iterates(const VarDecl &variable) const {
  return llvm::any_of(loops, [&](const CanonicalLoop &loop) { return loop.variable == &variable; });
}

LoopNest analyzeLoopNest(const Directive &directive, const Stmt &body, Diagnostics &diagnostics) {
  return NestAnalyzer(directive, diagnostics).analyze(body);
}

const Stmt &withoutBraces(const Stmt &statement) {
  const auto *block = dyn_cast<BlockStmt>(&statement);
  if (!block)
    return statement;
  const auto isEmpty = [](const Stmt *item) {
    return isa<BlockStmt>(item) && cast<BlockStmt>(item)->items.empty();
  };
  if (block->items.size() - llvm::count_if(block->items, isEmpty) != 1)
    return statement;
  return withoutBraces(**llvm::find_if_not(block->items, isEmpty));
}

} // namespace ompc
