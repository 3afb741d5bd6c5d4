// SPMDization lets every thread of a team run a kernel's serial code. Each keeps its own copy of
// the locals that no parallel region sees, and thread 0 alone makes the other writes, in a guard.
// That is right while
//
// - all threads compute the same values, so none may read a clock or what other teams are changing;
// - each write is known to go either to a local or elsewhere, as this one is not:
//
//     int *current = odd ? a : b;
//     current[k] = 1;
//
//   So a local's address may be followed, compared, or given a name for good, as a parameter or by
//   an initializer. It may not be stored or chosen.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ompc {
namespace {

/// Each `visit` says whether the object may lie in a local, or the value be the address of one.
class SerialCode {
public:
  SerialCode(const Plans &plans, const FunctionDecl &function) : plans(plans), function(function) {}

  void visitFunction();
  void visitLeaf(const RegionPlan &leaf);

  Liberty liberty{Liberty::Spmdization};

private:
  bool visit(const Stmt &node);
  void visitAny(const Stmt &node) { visit(node); }
  /// For a place where the address of a local may not go.
  void visitPlain(const Stmt &node);
  bool visitCast(const CastExpr &cast);
  bool visitBinary(const BinaryExpr &binary);
  bool visitCall(const CallExpr &call);
  bool visitChanged(const Expr &object);
  void visitDeclaration(const VarDecl &variable);
  void visitConstruct(const ConstructStmt &construct);
  void visitAtomic(const AtomicForm &form);
  void visitCopies(const RegionPlan &leaf);
  bool isLocal(const VarDecl &variable) const;
  bool object(const llvm::Twine &obstacle, SourceRange range);

  const Plans &plans;
  const FunctionDecl &function;
  const RegionPlan *region = nullptr;
  /// The pointers that may hold the address of a local.
  llvm::DenseSet<const VarDecl *> names;
  unsigned returns = 0;
};

bool SerialCode::object(const llvm::Twine &obstacle, SourceRange range) {
  if (liberty.isGranted())
    liberty = {Liberty::Spmdization, obstacle.str(), range};
  return false;
}

bool SerialCode::isLocal(const VarDecl &variable) const {
  const RegionPlan *target = region ? region->enclosing(OMPD_target) : nullptr;
  const VariablePlan *given = target ? target->planOf(variable) : nullptr;
  if (region && region->privateCopyOf(variable))
    return true;
  return given ? given->sharing == Sharing::TranslatedPointer : variable.isAutomatic();
}

void SerialCode::visitPlain(const Stmt &node) {
  if (visit(node))
    object("it stores or chooses what may be the address of a local", node.range);
}

bool SerialCode::visitChanged(const Expr &target) {
  if (names.contains(variableOf(target)))
    object("it may change '" + variableOf(target)->name + "', which may point to a local",
           target.range);
  if (target.type.isAtomic || target.type.isVolatile)
    object("it uses a volatile or atomic object", target.range);
  return visit(target);
}

bool SerialCode::visitCast(const CastExpr &cast) {
  const Expr &operand = *cast.operand;
  if (cast.castKind == CastKind::Load) {
    visit(operand);
    if (operand.type.isAtomic || operand.type.isVolatile)
      object("each thread might read another value here", operand.range);
    return names.contains(variableOf(operand));
  }
  if (cast.type->isPointer() || cast.type->isBool() || cast.type->isVoid())
    return visit(operand) && cast.type->isPointer();
  visitPlain(operand);
  return false;
}

/// Distances and comparisons of addresses are the same for all threads.
bool SerialCode::visitBinary(const BinaryExpr &binary) {
  const bool left = visit(*binary.left), right = visit(*binary.right);
  return binary.op == BinaryOp::Comma ? right : left && binary.type->isPointer();
}

/// A function that is not the library's has a liberty of its own, which the link looks at.
bool SerialCode::visitCall(const CallExpr &call) {
  if (const Expr *variant = plans.variantOf(call, region, /*isOnDevice=*/true))
    return visit(*variant);
  const FunctionDecl *callee = call.directCallee();
  if (!callee)
    return object("it calls through a pointer", call.range);
  const Routine &routine = routineOf(*callee);
  const bool isBlockWrite = routine.roles.starts_with('w');
  if (routine.has(Routine::OnDevice | Routine::OpenMP) && !isBlockWrite &&
      !routine.has(Routine::Pure | Routine::Uniform))
    object("only one thread may call '" + callee->name + "'", call.range);
  bool getsAddress = false;
  for (const auto &[index, argument] : llvm::enumerate(call.arguments))
    if (index < callee->signature().parameters.size())
      getsAddress |= visit(*argument);
    else
      visitPlain(*argument);
  return getsAddress && call.type->isPointer();
}

void SerialCode::visitDeclaration(const VarDecl &variable) {
  if (!variable.isAutomatic())
    return;
  if (variable.cleanup || plans.homeOnGpu({variable, region, &function}).kind == Home::Allocator)
    object("'" + variable.name + "' has a cleanup function or an allocator", variable.range);
  if (variable.initializer && visit(*variable.initializer) && variable.type->isPointer())
    names.insert(&variable);
}

bool SerialCode::visit(const Stmt &node) {
  const auto eachChild = [&](auto visitor) {
    forEachChild(node, [&](const Stmt &child) { (this->*visitor)(child); });
    return false;
  };
  return llvm::TypeSwitch<const Stmt *, bool>(&node)
      .Case<IntegerExpr, FloatingExpr, StringExpr, SizeOfExpr>([](auto *) { return false; })
      .Case([&](const NameExpr *name) { return variableOf(*name) && isLocal(*variableOf(*name)); })
      .Case([&](const MemberExpr *member) {
        return visit(*member->record) || !member->record->isLValue;
      })
      .Case<SubscriptExpr, SectionExpr>([&](auto *element) {
        forEachChild(
            node, [&](const Stmt &child) { &child == element->base ? void() : visitPlain(child); });
        return visit(*element->base);
      })
      .Case([&](const UnaryExpr *unary) {
        const bool isAddress = unary->op == UnaryOp::AddressOf;
        return (isAddress ? visitChanged(*unary->operand) : visit(*unary->operand)) &&
               (isAddress || unary->isLValue);
      })
      .Case([&](const CastExpr *cast) { return visitCast(*cast); })
      .Case([&](const BinaryExpr *binary) { return visitBinary(*binary); })
      .Case([&](const CallExpr *call) { return visitCall(*call); })
      .Case([&](const IncrementExpr *increment) {
        visitChanged(*increment->operand);
        return false;
      })
      .Case([&](const AssignExpr *assignment) {
        visitChanged(*assignment->target);
        visitPlain(*assignment->value);
        return false;
      })
      .Case<ConditionalExpr, InitListExpr>(
          [&](auto *) { return eachChild(&SerialCode::visitPlain); })
      .Case([&](const CompoundLiteralExpr *) { return !eachChild(&SerialCode::visitPlain); })
      .Case([&](const StatementExpr *expr) {
        llvm::for_each(llvm::make_pointee_range(expr->block->items),
                       std::bind_front(&SerialCode::visitPlain, this));
        return false;
      })
      .Case([&](const BuiltinExpr *call) {
        return isPure(call->builtin) ? eachChild(&SerialCode::visitPlain)
                                     : object("only one thread may use this builtin", node.range);
      })
      .Case([&](const DeclarationStmt *declaration) {
        for (const VarDecl *variable : declaration->variables)
          visitDeclaration(*variable);
        return false;
      })
      .Case([&](const ConstructStmt *construct) {
        visitConstruct(*construct);
        return false;
      })
      // A second `return` would choose between addresses.
      .Case([&](const ReturnStmt *) {
        return eachChild(returns > 1 ? &SerialCode::visitPlain : &SerialCode::visitAny);
      })
      .Case<BlockStmt, IfStmt, SwitchStmt, CaseStmt, WhileStmt, DoStmt, ForStmt, LabelStmt,
            GotoStmt, BreakStmt, ContinueStmt>(
          [&](auto *) { return eachChild(&SerialCode::visitAny); })
      .Default([&](auto *) { return object("guards are not known to handle this", node.range); });
}

void SerialCode::visitConstruct(const ConstructStmt &construct) {
  for (const auto &[condition, plan] :
       plans.alternativesOf(construct, region, /*isOnDevice=*/true)) {
    if (condition)
      visit(*condition);
    if (plan)
      visitLeaf(*plan);
    if (construct.body && !(plan && plan->innermost().body))
      visit(*construct.body);
  }
}

/// Thread 0 makes the access, and tells the others the result if it is a single instruction.
void SerialCode::visitAtomic(const AtomicForm &form) {
  using enum AtomicForm::Operation;
  const bool isOneInstruction = form.operation == Update && form.x->type->isInteger() &&
                                !form.x->type->isBool() && form.operationType->isInteger() &&
                                form.op == BinaryOp::Add;
  if (form.v ? !isOneInstruction : form.operation != Update && form.operation != Write)
    object("each thread might read another value here", form.x->range);
  if (visit(*form.x))
    object("this atomic access may be to a local", form.x->range);
  if (form.expr)
    visitPlain(*form.expr);
  if (form.v)
    visitChanged(*form.v);
}

void SerialCode::visitCopies(const RegionPlan &leaf) {
  for (const VariablePlan &copy : leaf.variables) {
    const VarDecl &variable = *copy.variable;
    if (copy.isPrivate() && plans.homeOnGpu({variable, &leaf, &function}).kind == Home::Allocator)
      object("'" + variable.name + "' has an allocator", variable.range);
    if (copy.sharing != Sharing::Reduction)
      continue;
    if (variable.type->isPointer() && !isa<NameExpr>(copy.item->expr))
      names.insert(&variable);
    const Reduction &reduction = *copy.item->reduction;
    for (const Expr *code : {copy.item->expr, reduction.combiner, reduction.initializingCall,
                             reduction.priv->initializer})
      if (code)
        visit(*code);
  }
}

void SerialCode::visitLeaf(const RegionPlan &leaf) {
  // The host evaluates those of a `target`.
  if (leaf.kind != OMPD_target) {
    for (const VarDecl *variable : leaf.precomputed)
      visitDeclaration(*variable);
    for (const Clause *clause : leaf.clauses)
      if (clause->value)
        visit(*clause->value);
  }
  if (leaf.kind == OMPD_parallel)
    return;
  if (!llvm::is_contained({OMPD_teams, OMPD_distribute, OMPD_simd, OMPD_loop, OMPD_tile,
                           OMPD_unroll, OMPD_atomic, OMPD_assume, OMPD_nothing},
                          leaf.kind) &&
      !leaf.kernel)
    return void(object("only one thread may meet this '" + nameOf(leaf.kind) + "'",
                       leaf.directive->nameRange));

  const llvm::SaveAndRestore inside(region, &leaf);
  visitCopies(leaf);
  for (const CanonicalLoop &loop : leaf.loops ? leaf.loops->loops : std::vector<CanonicalLoop>())
    for (const Expr *part : {loop.lower, loop.bound, loop.step})
      if (part)
        visitPlain(*part);
  if (leaf.atomic)
    return visitAtomic(*leaf.atomic);
  if (leaf.inner)
    return visitLeaf(*leaf.inner);
  for (const std::vector<const Stmt *> &block : structuredBlocksOf(leaf))
    for (const Stmt *statement : block)
      visit(*statement);
}

void SerialCode::visitFunction() {
  for (const VarDecl *parameter : function.parameters)
    if (parameter->type->isPointer())
      names.insert(parameter);
  for (const VarDecl *length : function.parameterLengths)
    visitDeclaration(*length);
  forEachNode(*function.body, [&](const Stmt &node) { returns += isa<ReturnStmt>(node); });
  visit(*function.body);
}

} // namespace

Liberty considerSpmdization(const Plans &plans, const FunctionDecl &function,
                            const RegionPlan *target) {
  if (!plans.options.optimizations.allow(Optimization::Spmdization))
    return {Liberty::Spmdization, SwitchedOff};
  SerialCode code(plans, function);
  target ? code.visitLeaf(*target) : code.visitFunction();
  return code.liberty;
}

} // namespace ompc
