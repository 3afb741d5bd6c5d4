// The iterations of a `simd` loop may run as the lanes of a vector, and so may those of a flat
// kernel that might each have gone to another thread. But lanes and threads have copies of their
// own, and LLVM gives each lane only its own registers. The lanes of this loop would share `h`:
//
//   #pragma omp simd reduction(+ : h)
//   for (int i = 0; i < n; i++) h[key[i]]++;
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"

namespace ompc {
namespace {

class Inspector {
public:
  Inspector(const Plans &plans, const RegionPlan &loop) : plans(plans), loop(loop) {}

  void object(const llvm::Twine &obstacle, SourceRange range) {
    if (liberty.isGranted())
      liberty = {Liberty::Independence, obstacle.str(), range};
  }
  void forbid(const RegionPlan &leaf, std::initializer_list<omp::Clause> kinds);
  void checkCopies(const RegionPlan &leaf);
  void checkSimdBody();

  Liberty liberty{Liberty::Independence};

private:
  void checkRegister(const VarDecl &variable, const RegionPlan &leaf);

  const Plans &plans;
  const RegionPlan &loop;
};

void Inspector::forbid(const RegionPlan &leaf, std::initializer_list<omp::Clause> kinds) {
  for (const omp::Clause kind : kinds)
    if (const Clause *clause = leaf.clause(kind))
      object("the program may count on its '" + nameOf(kind) + "' clause", clause->range);
}

void Inspector::checkRegister(const VarDecl &variable, const RegionPlan &leaf) {
  if (!variable.type->isScalar() || plans.factsOf(*leaf.function).escapes(variable) ||
      plans.homeOf({variable, &leaf, leaf.function}, leaf.isOnDevice).kind != Home::Stack)
    object("'" + variable.name + "' is in memory, which the lanes would share", variable.range);
}

void Inspector::checkCopies(const RegionPlan &leaf) {
  for (const VariablePlan &copy : leaf.variables) {
    const VarDecl &variable = *copy.variable;
    const VariableUse use = leaf.uses.variables.lookup(&variable);
    const bool isReduced = copy.sharing == Sharing::Reduction;
    if (!copy.isPrivate() || (!isReduced && !use.isModified && leaf.loops != loop.loops) ||
        (copy.sharing == Sharing::FirstPrivate && !use.isModified))
      continue;
    // A declared reduction may give each copy memory of its own.
    if (isReduced && (!isa<NameExpr>(copy.item->expr) || !variable.type->isArithmetic()))
      object("the lanes would share one copy of '" + variable.name + "'", copy.item->expr->range);
    else if (copy.isReproducibleSum)
      object("the terms of '" + variable.name + "' go through a buffer", copy.item->expr->range);
    else if (outlivesIteration(leaf, copy))
      object("'" + variable.name + "' may carry a value from one iteration to the next", use.first);
    else
      checkRegister(variable, leaf);
  }
}

/// The liberty reaches LLVM before any call is inlined or any local is put in a register.
void Inspector::checkSimdBody() {
  forEachNode(*loop.innermost().body, [&](const Stmt &node) {
    const auto *call = dyn_cast<CallExpr>(&node);
    const auto *builtin = dyn_cast<BuiltinExpr>(&node);
    const auto *member = dyn_cast<MemberExpr>(&node);
    if (const auto *declaration = dyn_cast<DeclarationStmt>(&node))
      for (const VarDecl *variable : declaration->variables)
        if (variable->isAutomatic())
          checkRegister(*variable, loop.innermost());
    if (call && !(call->directCallee() && routineOf(*call->directCallee()).has(Routine::Pure)))
      object("a function that it calls may have locals in memory", node.range);
    if (isa<CompoundLiteralExpr, ConstructStmt>(node) || (builtin && !isPure(builtin->builtin)) ||
        (member && !member->record->isLValue))
      object("this may need memory, which the lanes would share", node.range);
  });
}

/// Nothing in the program may say which iterations share a thread.
Liberty forFlatKernel(const Plans &plans, const RegionPlan &loop, const KernelPlan &kernel) {
  Inspector inspector(plans, loop);
  for (const RegionPlan *leaf : kernel.chain) {
    if (leaf->dealing == Dealing::WrittenChunks)
      inspector.forbid(*leaf, {OMPC_schedule});
    // A loop with one thread may count on the order of its iterations.
    for (const omp::Clause size : {OMPC_thread_limit, OMPC_num_threads})
      if (countOf(leaf->valueOf(size)) < 2)
        inspector.forbid(*leaf, {size});
    if (leaf->kind == OMPD_parallel)
      inspector.forbid(*leaf, {OMPC_if});
    if (leaf->kind != OMPD_target)
      inspector.checkCopies(*leaf);
  }
  return inspector.liberty;
}

Liberty forSimd(const Plans &plans, const RegionPlan &loop, const RegionPlan &simd) {
  Inspector inspector(plans, loop);
  inspector.forbid(simd, {OMPC_if});
  inspector.forbid(loop, {OMPC_ordered});
  for (const RegionPlan *leaf = &simd; leaf && leaf->directive == simd.directive;
       leaf = leaf->parent)
    inspector.checkCopies(*leaf);
  for (const RegionPlan *outer = simd.parent; outer; outer = outer->parent)
    for (const VariablePlan &copy : outer->variables)
      if (copy.isReproducibleSum)
        inspector.object("the terms of '" + copy.variable->name + "' go through a buffer",
                         copy.item->expr->range);
  inspector.checkSimdBody();
  inspector.liberty.kind = Liberty::Simd;
  return inspector.liberty;
}

} // namespace

void considerIndependence(const Plans &plans, RegionPlan &loop) {
  using enum abi::Capacity::Kind;
  const KernelPlan *kernel = loop.enclosingKernel();
  const auto add = [&](const Liberty &liberty) {
    const bool isOn = plans.options.optimizations.allow(Optimization::Independence);
    loop.liberties.push_back(isOn ? liberty : Liberty{liberty.kind, SwitchedOff});
  };
  if (kernel && kernel->shape == KernelShape::Flat && &loop == kernel->inChain(OMPD_for) &&
      plans.options.machine == Cpu)
    add(forFlatKernel(plans, loop, *kernel));

  // After another loop leaf, `simd` only describes that one's loop. A GPU's lanes are its threads.
  const RegionPlan *simd = loop.sibling(OMPD_simd);
  const bool describes = simd && simd->parent && simd->parent->loops == simd->loops;
  if (&loop == (describes ? simd->parent : simd) &&
      !(loop.isOnDevice && plans.options.machine == Gpu))
    add(forSimd(plans, loop, *simd));
}

} // namespace ompc
