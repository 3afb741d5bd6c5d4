// Each warning reads the plans, and a list of what the code does to its variables. In doubt, it
// keeps quiet.
#include "frontend/plan/Planning.h"

#include "abi/Maps.h"
#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"
#include "frontend/plan/Accesses.h"
#include "frontend/plan/Plans.h"
#include "frontend/source/Diagnostics.h"

namespace ompc {
namespace {

const Directive *directiveOf(const Stmt &statement) {
  const auto *construct = dyn_cast<ConstructStmt>(&statement);
  return construct ? construct->directive : nullptr;
}

/// The leaves inside this one that have their own copy of the variable.
auto privatizersOf(const RegionPlan &leaf, const VarDecl &variable) {
  return llvm::make_filter_range(leaf.uses.regions, [&](const RegionPlan *inside) {
    return inside->planOf(variable) && inside->planOf(variable)->isPrivate();
  });
}

bool isPrivatizedAt(const Access &access, const RegionPlan &leaf, const VarDecl &variable) {
  return llvm::any_of(privatizersOf(leaf, variable), [&](const RegionPlan *inside) {
    return access.isInside([&](const Stmt &s) { return directiveOf(s) == inside->directive; });
  });
}

class Adviser {
public:
  explicit Adviser(const Plans &plans);
  void checkTarget(const RegionPlan &target);
  void checkShared(const RegionPlan &leaf);
  void checkBarePointer(const RegionPlan &leaf, const MapPlan &map);

private:
  void checkFromMap(const RegionPlan &target, const MapPlan &map);
  void checkLostResult(const RegionPlan &target, const VarDecl &variable);
  void checkInnerReduction(const RegionPlan &teams, const VarDecl &variable);
  void checkAccumulation(const RegionPlan &leaf, const VarDecl &variable);
  Accesses &accessesOf(const RegionPlan &leaf) {
    return accesses.try_emplace(leaf.function, *leaf.function->body).first->second;
  }

  Diagnostics &diagnostics;
  std::map<const FunctionDecl *, Accesses> accesses;
  /// What a data directive maps may be on the device, with a value, before a kernel starts.
  llvm::DenseSet<const VarDecl *> mayBePresent;
  /// The pointers of which some directive maps a section.
  llvm::DenseSet<const VarDecl *> sectioned;
};

Adviser::Adviser(const Plans &plans) : diagnostics(plans.diagnostics) {
  for (const RegionPlan *directive : plans.directives)
    for (const MapPlan &map : directive->maps) {
      if (directive->kind == OMPD_target_data || directive->kind == OMPD_target_enter_data)
        mayBePresent.insert(map.variable);
      if (map.basePointer)
        sectioned.insert(map.variable);
    }
  for (const auto &[symbol, declared] : plans.unit.openmp.declareTarget)
    if (isa<VarDecl>(symbol) && !declared.isLink)
      mayBePresent.insert(cast<VarDecl>(symbol));
}

/// A read that no write can have come before.
const Expr *firstBlindRead(llvm::ArrayRef<Access> accesses, const MapPlan &map) {
  const auto isMapped = [&](const Access &t) {
    return t.isThroughPointer == bool(map.basePointer);
  };
  // A pointer that is used as a value may be written through.
  const auto mayFill = [&](const Access &t) { return !t.reads() || !isMapped(t); };
  const Access *first = accesses.begin();
  if (accesses.empty() || mayFill(*first))
    return nullptr;
  if (llvm::none_of(accesses, mayFill))
    return first->object;
  // In a loop, a later statement may have filled it, unless that one writes what this one reads.
  const bool isCertain = !first->isInside([](const Stmt &s) { return !isa<ConstructStmt>(s); });
  const bool isSameElement = llvm::all_of(accesses, [&](const Access &t) {
    return !mayFill(t) || (t.writes() && areAlike(*t.object, *first->object));
  });
  return isCertain && isSameElement ? first->object : nullptr;
}

void Adviser::checkFromMap(const RegionPlan &target, const MapPlan &map) {
  const VarDecl &variable = *map.variable;
  const auto isOnlyFrom = [&](const MapPlan &other) {
    return other.variable != &variable ||
           (other.type & (abi::To | abi::From | abi::Present)) == abi::From;
  };
  if (!llvm::all_of(target.maps, isOnlyFrom) || mayBePresent.contains(&variable))
    return;
  const auto privatizers = privatizersOf(target, variable);
  const llvm::ArrayRef<Access> all = accessesOf(target).inside(*target.directive, variable);
  const Expr *read = privatizers.empty() ? firstBlindRead(all, map) : nullptr;
  for (const RegionPlan *inside : privatizers)
    if (inside->planOf(variable)->sharing == Sharing::Reduction && !all.empty() &&
        all.front().reads() && isPrivatizedAt(all.front(), target, variable))
      read = inside->planOf(variable)->item->expr;
  if (read)
    diagnostics
        .advise("map-from-read"_id, read->range,
                "'{0}' is read before it is written, but 'from' does not copy it to the device",
                variable.name)
        .note(map.expr->range, "map it 'tofrom' to start from the host's value");
}

void Adviser::checkLostResult(const RegionPlan &target, const VarDecl &variable) {
  const llvm::ArrayRef<Access> later = accessesOf(target).after(*target.directive, variable);
  if (later.empty() || !later.front().reads())
    return;
  for (const Access &access : accessesOf(target).inside(*target.directive, variable)) {
    const bool isReduced = llvm::any_of(privatizersOf(target, variable), [&](auto *inside) {
      return inside->planOf(variable)->sharing == Sharing::Reduction;
    });
    if (!access.writes() || (isPrivatizedAt(access, target, variable) && !isReduced))
      continue;
    diagnostics
        .advise("firstprivate-result"_id, access.object->range,
                "this changes only the device's copy of '{0}', since a scalar is firstprivate in "
                "a target region",
                variable.name)
        .note(later.front().object->range, "the old value is read here")
        .note(target.directive->nameRange, "add 'map(tofrom: {0})' to bring the result back",
              variable.name);
    return;
  }
}

void Adviser::checkTarget(const RegionPlan &target) {
  for (const MapPlan &map : target.maps)
    checkFromMap(target, map);
  for (const VariablePlan &plan : target.variables)
    if (plan.sharing == Sharing::FirstPrivate && !plan.clause && !plan.variable->isHidden &&
        !llvm::any_of(target.directive->clauses, [&](const Clause &clause) {
          return llvm::is_contained(
              llvm::map_range(clause.items, [](auto &i) { return i.variable; }), plan.variable);
        }))
      checkLostResult(target, *plan.variable);
}

void Adviser::checkInnerReduction(const RegionPlan &teams, const VarDecl &variable) {
  for (const RegionPlan *inside : privatizersOf(teams, variable)) {
    const RegionPlan *outer = inside->parent;
    while (outer != &teams && !(outer->planOf(variable) && outer->planOf(variable)->isPrivate()))
      outer = outer->parent;
    const VariablePlan &plan = *inside->planOf(variable);
    if (outer == &teams && plan.sharing == Sharing::Reduction && isa<NameExpr>(plan.item->expr) &&
        inside->kind != OMPD_distribute && inside->enclosing(OMPD_distribute))
      diagnostics
          .advise("missing-reduction"_id, plan.item->expr->range,
                  "this reduces within each team, and then all teams update the shared '{0}' at "
                  "once",
                  variable.name)
          .note(teams.directive->nameRange, "put the reduction clause on 'teams' too");
  }
}

/// `if (thread == 0)`, and the constructs that let one thread in at a time.
bool picksOneThread(const Stmt &statement) {
  if (const Directive *directive = directiveOf(statement))
    return llvm::any_of(omp::getLeafConstructsOrSelf(directive->kind), [](omp::Directive leaf) {
      return !llvm::is_contained({OMPD_target, OMPD_target_data, OMPD_teams, OMPD_distribute,
                                  OMPD_parallel, OMPD_for, OMPD_simd, OMPD_loop},
                                 leaf);
    });
  const auto *choice = dyn_cast<IfStmt>(&statement);
  if (!choice)
    return isa<SwitchStmt>(statement);
  bool isFound = false;
  forEachNode(*choice->condition, [&](const Stmt &node) {
    const auto *binary = dyn_cast<BinaryExpr>(&node);
    const auto *unary = dyn_cast<UnaryExpr>(&node);
    const Expr *tested = binary && binary->op == BinaryOp::Equal ? binary->left
                         : unary && unary->op == UnaryOp::Not    ? unary->operand
                                                                 : nullptr;
    isFound |= tested && isa<NameExpr, CallExpr>(tested->written());
  });
  return isFound;
}

void Adviser::checkAccumulation(const RegionPlan &leaf, const VarDecl &variable) {
  const std::string clause = clauseAgainstRace(accessesOf(leaf), leaf, variable);
  for (const Access &access : accessesOf(leaf).inside(*leaf.directive, variable)) {
    if (!access.writes() || access.isInside(picksOneThread) ||
        isPrivatizedAt(access, leaf, variable))
      continue;
    if (clause.starts_with("private"))
      diagnostics
          .advise("missing-private"_id, access.object->range,
                  "all threads use the shared '{0}' for values of their own", variable.name)
          .note(leaf.directive->nameRange, "add '{0}', or declare it inside the region", clause);
    else if (variable.type->isArithmetic() && (access.kind == Access::Update || !clause.empty()))
      diagnostics
          .advise("missing-reduction"_id, access.object->range,
                  "all threads update the shared '{0}' at once, so updates can be lost",
                  variable.name)
          .note(leaf.directive->nameRange, "{0}",
                clause.empty() ? "make the update atomic" : "add '" + clause + "'");
    else
      continue;
    return;
  }
}

void Adviser::checkBarePointer(const RegionPlan &leaf, const MapPlan &map) {
  const VarDecl &pointer = *map.variable;
  if (!isa<NameExpr>(map.expr) || !pointer.type->isPointer() || map.type & abi::Implicit ||
      sectioned.contains(&pointer))
    return;
  // What a routine of OpenMP has given may be a device's address, and then no section is needed.
  for (const auto &[function, range] : usesOf(*leaf.function->body).functions)
    if (routineOf(*function).has(Routine::ManagesMemory) || function->name == "omp_get_mapped_ptr")
      return;
  const llvm::ArrayRef<Access> all = accessesOf(leaf).inside(*leaf.directive, pointer);
  const auto isInKernel = [](const Stmt &s) {
    return directiveOf(s) && directiveOf(s)->hasLeaf({OMPD_target});
  };
  if (!all.empty() && all.front().isThroughPointer && all.front().isInside(isInKernel))
    diagnostics
        .advise("map-of-pointer"_id, map.expr->range,
                "this maps the pointer '{0}' alone, and not what it points to", pointer.name)
        .note(all.front().object->range,
              "the kernel follows it here; map a section, as in '{0}[0:length]'", pointer.name);
}

/// Of a function in another file, only its type tells whether it may be a lock's.
bool mayTakeLock(const FunctionDecl &function, llvm::DenseSet<const FunctionDecl *> &seen) {
  if (const Routine &routine = routineOf(function); !routine.names.empty())
    return routine.has(Routine::TakesLock);
  const FunctionType &type = function.signature();
  if (!function.body)
    return type.result->isVoid() ||
           (type.result->isInteger() && llvm::all_of(type.parameters, [](QualType parameter) {
              return parameter->isPointer();
            }));
  if (!seen.insert(&function).second)
    return false;
  const Uses uses = usesOf(*function.body);
  bool isAtomic = uses.hasAtomicBuiltin;
  forEachNode(*function.body, [&](const Stmt &node) {
    isAtomic |= directiveOf(node) && directiveOf(node)->kind == OMPD_atomic;
  });
  return isAtomic ||
         llvm::any_of(uses.functions, [&](auto &f) { return mayTakeLock(*f.first, seen); });
}

void Adviser::checkShared(const RegionPlan &leaf) {
  const Expr *size = leaf.valueOf(leaf.kind == OMPD_teams ? OMPC_num_teams : OMPC_num_threads);
  llvm::DenseSet<const FunctionDecl *> seen;
  const bool mayLock =
      leaf.uses.hasAtomicBuiltin ||
      llvm::any_of(leaf.uses.functions, [&](auto &f) { return mayTakeLock(*f.first, seen); });
  if (countOf(size) == 1)
    return;
  for (const VariablePlan &plan : leaf.variables) {
    if (plan.sharing != Sharing::Shared || plan.variable->isHidden)
      continue;
    if (leaf.kind == OMPD_teams)
      checkInnerReduction(leaf, *plan.variable);
    if (withoutArrays(plan.variable->type)->isArithmetic() && !mayLock)
      checkAccumulation(leaf, *plan.variable);
  }
}

} // namespace

void warnOfMistakes(const Plans &plans) {
  Adviser adviser(plans);
  for (const RegionPlan *directive : plans.directives) {
    for (const MapPlan &map : directive->maps)
      if (directive->innermost().body && !plans.isRequired(OMPC_unified_shared_memory))
        adviser.checkBarePointer(*directive, map);
    for (const RegionPlan *leaf = directive; leaf; leaf = leaf->inner) {
      if (leaf->kind == OMPD_target)
        adviser.checkTarget(*leaf);
      else if (leaf->kind == OMPD_teams || leaf->kind == OMPD_parallel)
        adviser.checkShared(*leaf);
    }
  }
}

} // namespace ompc
