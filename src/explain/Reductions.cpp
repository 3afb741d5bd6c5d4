// Says how the private copies of each reduction are combined. codegen/openmp/data/Reductions.cpp
// and runtime/device/Reduction.cpp do the combining.
#include "explain/Topics.h"

namespace ompc::explain {
namespace {

using llvm::formatv;

constexpr const char *ByShuffles =
    "The lanes of each warp combine their copies by shuffles, halving their number at every step. "
    "The warps' results meet in the team's memory, where the first warp combines them the same "
    "way.";

constexpr const char *BySlots =
    "Each team writes its result to a slot of its own, and counts itself done. The last team to "
    "finish folds the slots into the original, in an order that depends only on the launch's "
    "shape, so the result repeats bit for bit.";

/// How a leaf carries out all its reductions.
struct Method {
  /// Who has a private copy.
  const char *owner;
  const char *lastStep;
  bool crossesThreads = false, crossesTeams = false;
};

Method methodOf(const Subject &subject, const RegionPlan &leaf) {
  if (subject.leaves.back()->scan)
    return {"thread", "The threads take turns to add their block's total to the running total."};
  if (leaf.kind == OMPD_simd || leaf.kind == OMPD_loop)
    return {"thread", "When the loop ends, the thread folds its copy into the original."};
  if (leaf.kind == OMPD_task || leaf.kind == OMPD_taskloop || leaf.kind == OMPD_target)
    return {"task", "As a task ends, it folds its copy into the original under a lock."};
  const bool isOfTeams = leaf.kind == OMPD_teams || leaf.kind == OMPD_distribute;
  if (!leaf.isOnDevice)
    return {isOfTeams ? "team" : "thread", "libomp folds their copies together in a tree, or for a "
                                           "small team into the original under a "
                                           "lock ('__kmpc_reduce_nowait')."};

  const bool hasLanes = !subject.hasOneThreadPerTeam();
  if (subject.isInFlatKernel())
    return {"thread", "All this is one pass, inside the kernel ('__ompc_reduce_grid').", hasLanes,
            true};
  if (isOfTeams)
    return {"team", "That team's main thread does it alone ('__ompc_reduce_teams').", false, true};
  return {"thread", "Thread 0 folds the result into the original ('__ompc_reduce_threads').",
          hasLanes};
}

std::string copyOf(const Subject &subject, const RegionPlan &leaf, const Method &method,
                   const VariablePlan &plan) {
  const Reduction &reduction = *plan.item->reduction;
  const bool isArray = isa<SectionExpr>(plan.item->expr) || plan.variable->type->isArray();
  std::string text = formatv("On '{0}', each {1} has its own '{2}', {3} from the {4} of '{5}'.",
                             nameOf(leaf.kind), method.owner, subject.text(*plan.item->expr),
                             isArray ? "whose elements each start" : "which starts",
                             reduction.isBuiltIn ? "identity" : "initializer", reduction.name);
  if (plan.isReproducibleSum)
    text += " It is a wide accumulator, whose sum does not depend on the order of the terms.";
  return text;
}

void explainLeaf(const Subject &subject, const RegionPlan &leaf, Section &section,
                 ReductionPicture &picture) {
  const auto isReduced = [](const VariablePlan &plan) {
    return plan.sharing == Sharing::Reduction;
  };
  const auto reduced = llvm::make_filter_range(leaf.variables, isReduced);
  if (reduced.empty())
    return;
  if (subject.isInFlatKernel() && leaf.kind == OMPD_teams) {
    if (!leaf.sibling(OMPD_for))
      section.say("In a flat kernel the teams have no copies: the loop's reduction does it all.");
    return;
  }

  const Method method = methodOf(subject, leaf);
  for (const VariablePlan &plan : reduced)
    section.say(copyOf(subject, leaf, method, plan));
  if (method.crossesThreads)
    section.say(ByShuffles);
  section.say(method.crossesTeams ? std::string(BySlots) + " " + method.lastStep : method.lastStep);

  picture.variable = subject.text(*reduced.begin()->item->expr);
  picture.crossesThreads |= method.crossesThreads;
  picture.crossesTeams |= method.crossesTeams;
}

} // namespace

Section explainReductions(const Subject &subject) {
  Section section{"Reductions"};
  ReductionPicture picture;
  for (const RegionPlan *leaf : llvm::reverse(subject.leaves)) {
    explainLeaf(subject, *leaf, section, picture);
    if (leaf->clause(OMPC_task_reduction))
      section.say("The group has no copies of its own. Each task with 'in_reduction' has one, "
                  "and folds it into the original as it ends.");
  }
  if (picture.crossesThreads || picture.crossesTeams)
    section.picture = picture;
  return section;
}

} // namespace ompc::explain
