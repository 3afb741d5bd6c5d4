// If `c` shares no data with `a` or `b`, the sum can stay in a register until the loop ends:
//
//   for (int k = 0; k < n; k++) c[j] += a[k] * b[k * n + j];
//
// `restrict` says so, and so do the names of different objects. Otherwise the launcher looks where
// each argument points, and chooses between two versions of the kernel. Either way, the kernel must
// reach its data only through those arguments, and no thread may wait for another's writes.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"

namespace ompc {
namespace {

class Inspector {
public:
  Inspector(Plans &plans, const RegionPlan &target) : plans(plans), target(target) {}
  void checkKernel();

  Liberty liberty{Liberty::DistinctPointers};
  /// Otherwise all loads come before the one store, and a second version would gain nothing.
  bool mayAccessAfterStore() const { return hasLoop || stores > 1; }

private:
  void object(const llvm::Twine &obstacle, SourceRange range) {
    if (liberty.isGranted())
      liberty = {Liberty::DistinctPointers, obstacle.str(), range};
  }
  void checkUses(const Uses &code);
  void checkNode(const Stmt &node, bool isInKernel);
  bool isInRegister(const VarDecl *pointer, bool isInKernel) const;

  Plans &plans;
  const RegionPlan &target;
  bool hasLoop = false;
  unsigned stores = 0;
};

void Inspector::checkKernel() {
  forEachNode(*target.innermost().body, [&](const Stmt &node) { checkNode(node, true); });
  // The nest that is shared out does not count.
  hasLoop = false;
  forEachNode(*target.kernel->inChain(OMPD_for)->loops->body,
              [&](const Stmt &node) { hasLoop |= isa<ForStmt, WhileStmt, DoStmt>(node); });
  llvm::SetVector<const FunctionDecl *> callees;
  for (const Uses *code : target.kernel->reached) {
    checkUses(*code);
    callees.insert_range(llvm::make_first_range(code->functions));
  }
  for (const FunctionDecl *callee : callees)
    if (callee->body)
      forEachNode(*callee->body, [&](const Stmt &node) { checkNode(node, false); });
}

void Inspector::checkUses(const Uses &code) {
  if (code.hasAtomicBuiltin)
    object("it uses atomics", {});
  for (const RegionPlan *region : code.regions) {
    if (region->kind == OMPD_atomic)
      object("it uses atomics", region->directive->nameRange);
    for (const ListItem *item : region->itemsOf(OMPC_reduction))
      if (!item->reduction->isBuiltIn)
        object("a declared reduction may follow pointers", item->expr->range);
  }
  for (const auto &[variable, use] : code.variables)
    if (plans.isLinked(*variable))
      object("it reaches '" + variable->name + "' through a pointer in memory", use.first);
  for (const auto &[function, range] : code.functions)
    if (!function->body && !routineOf(*function).has(Routine::OnDevice | Routine::OpenMP))
      object("'" + function->name + "' is defined in another file", range);
}

/// It is an argument of the kernel or a local, so LLVM sees where its value comes from.
bool Inspector::isInRegister(const VarDecl *pointer, bool isInKernel) const {
  const auto capture = llvm::find_if(
      target.captures, [&](const Capture &each) { return isInKernel && each.variable == pointer; });
  return pointer &&
         (capture == target.captures.end() ? pointer->isAutomatic() : capture->isByValue);
}

void Inspector::checkNode(const Stmt &node, bool isInKernel) {
  const auto *conversion = dyn_cast<CastExpr>(&node);
  const auto *assignment = dyn_cast<AssignExpr>(&node);
  const auto *builtin = dyn_cast<BuiltinExpr>(&node);
  const auto *expr = dyn_cast<Expr>(&node);
  hasLoop |= isa<ForStmt, WhileStmt, DoStmt>(node);
  stores += assignment && !isa<NameExpr>(assignment->target);
  if (expr && expr->type.isVolatile)
    object("it uses volatile data", node.range);
  if (builtin && !isPure(builtin->builtin))
    object("this built-in function may order or follow pointers", node.range);
  if (!expr || !expr->type->isPointer())
    return;
  if (isa<NameExpr>(expr) ? !isInRegister(variableOf(*expr), isInKernel)
                          : expr->isLValue || isa<MemberExpr>(expr))
    object("this pointer comes from memory", node.range);
  if (conversion && conversion->castKind == CastKind::Convert &&
      !conversion->operand->type->isPointer() && !isa<IntegerExpr>(conversion->operand))
    object("this pointer comes from a number", node.range);
}

} // namespace

void considerDistinctPointers(Plans &plans, RegionPlan &target) {
  KernelPlan &kernel = *target.kernel;
  unsigned addresses = 0;
  bool writes = !kernel.written, isKnown = true;
  for (const Capture &capture : target.captures) {
    const QualType type = capture.variable->type;
    addresses += capture.isAddress();
    writes = writes || (capture.isAddress() && kernel.written->contains(capture.variable) &&
                        !kernel.inChain(OMPD_for)->privateCopyOf(*capture.variable));
    isKnown &= !type->isPointer() || type.isRestrict;
  }
  if (addresses < 2 || !writes)
    return;

  Inspector inspector(plans, target);
  inspector.checkKernel();
  if (!isKnown && !inspector.mayAccessAfterStore())
    return;
  // LLVM's notes on them grow with the square of their number.
  constexpr unsigned MostAddresses = 64;
  if (addresses > MostAddresses)
    inspector.liberty.obstacle = "it has too many pointers";
  if (plans.options.sharesLiterally)
    inspector.liberty.obstacle = "the checker watches every access";
  if (!plans.options.optimizations.allow(Optimization::DistinctPointers))
    inspector.liberty.obstacle = SwitchedOff;
  target.liberties.push_back(inspector.liberty);
  kernel.testsPointers = inspector.liberty.isGranted() && !isKnown;
}

} // namespace ompc
