// The mapping rules, each with the words in which --explain gives it.
#include "frontend/plan/Planning.h"

#include "abi/Maps.h"
#include "frontend/library/Routines.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/StringSwitch.h>

namespace ompc {
namespace {

constexpr uint64_t ToFrom = abi::To | abi::From;

uint64_t mapTypeOf(const Clause &clause) {
  uint64_t type = clause.kind == OMPC_to ? abi::To : clause.kind == OMPC_from ? abi::From : ToFrom;
  for (const llvm::StringRef keyword : clause.keywords) {
    if (llvm::is_contained({"to", "from", "alloc", "release", "delete"}, keyword))
      type &= ~ToFrom;
    type |= llvm::StringSwitch<uint64_t>(keyword)
                .Case("to", abi::To)
                .Case("from", abi::From)
                .Case("delete", abi::Delete)
                .Case("always", abi::Always)
                .Case("close", abi::Close)
                .Case("present", abi::Present)
                .Default(0);
  }
  return type;
}

const Mapper *defaultMapperOf(Plans &plans, QualType type, llvm::ArrayRef<const Mapper *> inScope);

/// A struct with no mapper of its own still uses those of its members (OpenMP 5.2, 5.8.2).
const Mapper *mapperOfMembers(Plans &plans, QualType type, llvm::ArrayRef<const Mapper *> inScope) {
  const RecordType &record = *type.as<RecordType>();
  const auto hasMapper = [&](const Field &f) { return defaultMapperOf(plans, f.type, inScope); };
  if (record.isUnion || llvm::none_of(record.fields, hasMapper))
    return nullptr;
  const Mapper *&made = plans.mappersOfMembers[{&record, inScope.vec()}];
  if (made)
    return made;

  const VarDecl *variable = hiddenVariable(plans.arena, record.tag, type, record.range);
  const Expr *whole = nameExpr(plans.arena, *variable, record.range);
  Clause clause{OMPC_map};
  // Bit-fields have no addresses of their own, so they come with the whole struct.
  if (llvm::any_of(record.fields, [](const Field &field) { return field.bitWidth.has_value(); }))
    clause.items.push_back({whole, variable});
  for (const Field &field : record.fields) {
    if (field.bitWidth || !field.type->isComplete())
      continue;
    auto *member = plans.arena.make<MemberExpr>();
    member->record = whole;
    member->field = &field;
    member->type = field.type;
    member->range = field.range;
    member->isLValue = true;
    clause.items.push_back({member, variable});
  }
  return made = plans.arena.make<Mapper>("default", variable, std::vector{clause}, inScope.vec());
}

const Mapper *defaultMapperOf(Plans &plans, QualType type, llvm::ArrayRef<const Mapper *> inScope) {
  type = withoutArrays(type).unqualified();
  if (inScope.empty() || !type->isRecord())
    return nullptr;
  for (const Mapper *mapper : llvm::reverse(inScope))
    if (areCompatible(mapper->variable->type, type))
      return mapper;
  return mapperOfMembers(plans, type, inScope);
}

const MapperPlan *planMapper(Plans &plans, const Mapper *mapper) {
  if (!mapper)
    return nullptr;
  // It is entered before its items are planned, since a list's mapper refers to itself.
  const auto [entry, isNew] = plans.mappers.try_emplace(mapper, mapper);
  if (isNew)
    entry->second.maps = planMaps(plans, llvm::to_vector(llvm::make_pointer_range(mapper->maps)),
                                  mapper->defaultMappers);
  std::vector<MapPlan> &maps = entry->second.maps;
  // Without the struct's own members, a kernel could not reach what the mapper maps.
  const VarDecl &variable = *mapper->variable;
  if (isNew && llvm::all_of(maps, std::mem_fn(&MapPlan::basePointer)))
    maps.push_back({nameExpr(plans.arena, variable, variable.range), &variable, nullptr, abi::To});
  // No mapper applies to the mapper's own variable, or it would never get to copy anything.
  for (MapPlan &map : maps)
    if (isa<NameExpr>(map.expr))
      map.mapper = nullptr;
  return &entry->second;
}

MapPlan planItem(Plans &plans, const Expr &expr, uint64_t type, const Mapper *named,
                 llvm::ArrayRef<const Mapper *> defaultMappers) {
  const Root root = rootOf(expr);
  const MapperPlan *mapper =
      planMapper(plans, named ? named : defaultMapperOf(plans, expr.type, defaultMappers));
  // A constant may lie in read-only memory, and cannot have changed.
  if (!root.pointer && withoutArrays(root.variable->type).isConst)
    type = mapper ? type | abi::Constant : type & ~uint64_t(abi::From);
  return {&expr, root.variable, root.pointer,
          type,  mapper,        root.pointer && root.pointer->written()->isLValue};
}

class TargetPlanner {
public:
  TargetPlanner(Plans &plans, RegionPlan &target) : plans(plans), target(target) {}
  void plan();

private:
  void planVariable(const VarDecl &variable, const VariableUse &use);
  void planByDefault(const VarDecl &variable, const VariableUse &use);
  void addMap(const Expr &expr, uint64_t type);
  void mapWhole(const VarDecl &variable, SourceRange use, uint64_t type, std::string rule);
  bool isSharedWithCallees(const VarDecl &variable, bool isModified) const;
  bool needsOneCopy(const VarDecl &variable) const;
  Capture captureOf(const VariablePlan &plan) const;

  Plans &plans;
  RegionPlan &target;
};

void TargetPlanner::plan() {
  target.maps = planMaps(plans, target.clauses, target.directive->defaultMappers);
  for (const MapPlan &map : target.maps)
    if (const VariablePlan *listed = target.planOf(*map.variable); listed && !map.basePointer)
      throw plans.diagnostics.error("mapped-and-private"_id, map.expr->range,
                                    "'{0}' cannot be both mapped and listed in '{1}'",
                                    map.variable->name, nameOf(listed->clause->kind));

  // A private array of variable length needs its lengths, even if the body never mentions it.
  UseCollector lengths;
  for (const VariablePlan &listed : target.variables) {
    lengths.visitType(listed.variable->type, listed.variable->range);
    if (listed.item && listed.item->allocator)
      for (const Expr *call : {listed.item->allocator->make, listed.item->allocator->destroy})
        lengths.visit(*call);
  }
  for (const Clause *clause : target.clauses)
    if (clause->kind == OMPC_allocate && clause->value)
      lengths.visit(*clause->value);
  target.uses.add(lengths.take());

  for (const auto &[variable, use] : target.uses.variables)
    if (!target.planOf(*variable))
      planVariable(*variable, use);
  mapPointersOnTheWay(plans, target);
  for (const VariablePlan &plan : target.variables)
    if (plan.sharing != Sharing::Private)
      target.captures.push_back(captureOf(plan));
}

void TargetPlanner::planVariable(const VarDecl &variable, const VariableUse &use) {
  if (variable.isThreadLocal)
    throw plans.diagnostics.error("threadprivate-in-target"_id, use.first,
                                  "'{0}' has a copy for each host thread, so a target region "
                                  "cannot use it",
                                  variable.name);
  const bool isOriginal = !isPrivateAround(target, variable);
  if (plans.isResident(variable) && isOriginal)
    return;
  const Clause *mapClause = clauseListing(target, variable, {OMPC_map});
  const auto mapsStorage = [&](const MapPlan &map) {
    return map.variable == &variable && !map.basePointer;
  };

  if (variable.isHidden && isPassable(variable.type)) {
    target.variables.push_back({&variable, Sharing::FirstPrivate});
  } else if (llvm::any_of(target.maps, mapsStorage)) {
    target.variables.push_back({&variable, Sharing::Mapped, "its map clause", mapClause});
  } else if (mapClause && variable.type->isPointer()) {
    target.variables.push_back(
        {&variable, Sharing::TranslatedPointer, "its map clause", mapClause});
  } else if (const Clause *result =
                 clauseListing(target, variable, {OMPC_reduction, OMPC_lastprivate, OMPC_linear})) {
    const Expr &item =
        *llvm::find_if(result->items, [&](auto &i) { return i.variable == &variable; })->expr;
    addMap(item, ToFrom);
    target.variables.push_back({&variable,
                                rootOf(item).pointer ? Sharing::TranslatedPointer : Sharing::Mapped,
                                (nameOf(result->kind) + " implies map(tofrom)").str(), result});
  } else if (plans.isLinked(variable) && isOriginal) {
    mapWhole(variable, use.first, ToFrom, "declare target link");
  } else if (isOriginal && !variable.isAutomatic() && variable.type->isScalar() &&
             isSharedWithCallees(variable, use.isModified)) {
    mapWhole(variable, use.first, ToFrom, "a function that the kernel calls uses it too");
  } else {
    planByDefault(variable, use);
  }
}

void TargetPlanner::planByDefault(const VarDecl &variable, const VariableUse &use) {
  const llvm::StringRef category = variable.type->isPointer()  ? "pointer"
                                   : variable.type->isScalar() ? "scalar"
                                                               : "aggregate";
  const Clause *defaultmap = nullptr;
  for (const Clause *clause : target.clauses)
    if (clause->kind == OMPC_defaultmap && !clause->has("default") &&
        (clause->keywords.size() == 1 || clause->has("all") || clause->has(category)))
      defaultmap = clause;

  const bool isOnlyLoopVariable = llvm::any_of(target.uses.regions, [&](const RegionPlan *inside) {
    return inside->directive == target.directive && inside->loops &&
           inside->loops->iterates(variable);
  });
  if (defaultmap && defaultmap->has("none") && !isOnlyLoopVariable &&
      !clauseListing(target, variable, {OMPC_map}))
    plans.diagnostics
        .error("defaultmap-none"_id, use.first,
               "'{0}' must be listed in a clause such as 'map' or 'firstprivate'", variable.name)
        .note(defaultmap->range, "because of this clause");

  if (defaultmap && defaultmap->has("firstprivate"))
    target.variables.push_back({&variable, Sharing::FirstPrivate, "defaultmap", defaultmap});
  else if (defaultmap && !defaultmap->has("none"))
    mapWhole(variable, use.first, mapTypeOf(*defaultmap), "defaultmap");
  else if (category == "aggregate")
    mapWhole(variable, use.first, ToFrom, "an array or struct is mapped tofrom by default");
  else if (category == "scalar" || variable.type->element()->isFunction())
    target.variables.push_back(
        {&variable, Sharing::FirstPrivate, "a scalar is firstprivate by default"});
  else
    target.variables.push_back({&variable, Sharing::TranslatedPointer,
                                "a pointer finds data that is mapped already, and copies nothing"});
}

void TargetPlanner::addMap(const Expr &expr, uint64_t type) {
  target.maps.push_back(planItem(plans, expr, type, nullptr, target.directive->defaultMappers));
}

void TargetPlanner::mapWhole(const VarDecl &variable, SourceRange use, uint64_t type,
                             std::string rule) {
  if (!variable.type->isComplete())
    throw plans.diagnostics.error("map-of-unknown-size"_id, use,
                                  "the size of '{0}' is not known here, so it needs a map clause "
                                  "with a section",
                                  variable.name);
  addMap(*nameExpr(plans.arena, variable, use), type | abi::Implicit);
  target.variables.push_back({&variable, Sharing::Mapped, std::move(rule)});
}

/// A function that the kernel calls uses it too, and one of them changes it.
bool TargetPlanner::isSharedWithCallees(const VarDecl &variable, bool isModified) const {
  llvm::SetVector<const FunctionDecl *> callees;
  callees.insert_range(llvm::make_first_range(target.uses.functions));
  bool isUsed = false;
  for (size_t next = 0; next < callees.size(); ++next) {
    if (!callees[next]->body)
      continue;
    const Uses &uses = plans.factsOf(*callees[next]).uses;
    isUsed |= uses.variables.contains(&variable);
    isModified |= uses.variables.lookup(&variable).isModified;
    callees.insert_range(llvm::make_first_range(uses.functions));
  }
  return isUsed && isModified;
}

/// A firstprivate scalar travels in the kernel's arguments, and each team gets a copy. That will do
/// for the one copy that OpenMP describes as long as only a race could tell.
bool TargetPlanner::needsOneCopy(const VarDecl &variable) const {
  const Uses &uses = target.uses;
  const VariableUse use = uses.variables.lookup(&variable);
  if (use.isAtomic || (plans.options.sharesLiterally && use.isModified))
    return true;
  const auto isTeams = [](const RegionPlan *inside) { return inside->kind == OMPD_teams; };
  const auto locks = [](auto &called) { return routineOf(*called.first).has(Routine::TakesLock); };
  const auto orders = [&](const RegionPlan *inside) {
    return inside->kind == OMPD_flush ||
           (inside->atomic && inside->atomic->order != OMPC_relaxed) ||
           (inside->kind == OMPD_critical && inside->uses.variables.contains(&variable));
  };
  return use.isModified && llvm::any_of(uses.regions, isTeams) &&
         (use.escapes || uses.hasAtomicBuiltin || llvm::any_of(uses.functions, locks) ||
          llvm::any_of(uses.regions, orders));
}

Capture TargetPlanner::captureOf(const VariablePlan &plan) const {
  const VarDecl &variable = *plan.variable;
  if (plan.sharing == Sharing::OnDevice)
    return {&variable, variable.type->isPointer() && rootOf(*plan.item->expr).pointer};
  if (plan.sharing == Sharing::TranslatedPointer)
    return {&variable, true, needsOneCopy(variable)};
  return {&variable, plan.sharing == Sharing::FirstPrivate && isPassable(variable.type) &&
                         !needsOneCopy(variable) &&
                         !clauseListing(target, variable, {OMPC_allocate})};
}

} // namespace

std::vector<MapPlan> planMaps(Plans &plans, llvm::ArrayRef<const Clause *> clauses,
                              llvm::ArrayRef<const Mapper *> defaultMappers) {
  std::vector<MapPlan> maps;
  for (const Clause *clause : clauses)
    if (clause->kind == OMPC_map || clause->kind == OMPC_to || clause->kind == OMPC_from)
      for (const ListItem &item : clause->items) {
        maps.push_back(
            planItem(plans, *item.expr, mapTypeOf(*clause), item.mapper, defaultMappers));
        maps.back().iterators = clause->iterators;
      }
  return maps;
}

void mapPointersOnTheWay(Plans &plans, RegionPlan &construct) {
  std::vector<MapPlan> &maps = construct.maps;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (size_t i = 0; i < maps.size(); ++i) {
    const Expr *stored = maps[i].basePointer ? maps[i].basePointer->written() : nullptr;
    if (!stored || !isa<MemberExpr>(stored))
      continue;
    const Root root = rootOf(*stored);
    const auto isInSameObject = [&](const MapPlan &map) {
      return map.variable == root.variable && !map.basePointer == !root.pointer &&
             (!root.pointer || areAlike(*map.basePointer, *root.pointer));
    };
    const auto covers = [&](const MapPlan &map) {
      return isInSameObject(map) && (areAlike(*map.expr, *stored) ||
                                     (!isa<MemberExpr>(map.expr) && map.expr->type->isAggregate()));
    };
    const auto isSibling = [&](const MapPlan &map) {
      return isInSameObject(map) && isa<MemberExpr>(map.expr);
    };
    const bool isWanted = construct.kind == OMPD_target
                              ? construct.planOf(*maps[i].variable) != nullptr
                              : llvm::any_of(maps, isSibling);
    if (!isWanted || llvm::any_of(maps, covers))
      continue;
    maps.push_back(planItem(plans, *stored, abi::To | abi::Implicit, nullptr,
                            construct.directive->defaultMappers));
    if (varies(*stored, maps[i].iterators))
      maps.back().iterators = maps[i].iterators;
  }
}

void planTargetData(Plans &plans, RegionPlan &target) { TargetPlanner(plans, target).plan(); }

} // namespace ompc
