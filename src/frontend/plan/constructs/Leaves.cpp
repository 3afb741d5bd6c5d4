// Where the specification applies a data-sharing clause to several leaves, and one copy would do,
// only the innermost gets it: the leaves outside then share the variable.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"

namespace ompc {
namespace {

/// A plain `loop` in a team's serial code is bound to one thread. The team's threads may run it all
/// the same, if it has work for a warp, and each iteration writes only its own variables and
/// elements.
bool mayUseThreads(const Directive &directive, const Stmt &body, Diagnostics &diagnostics) {
  constexpr uint64_t Warp = 32;
  if (directive.kind != OMPD_loop || directive.clause(OMPC_bind))
    return false;
  const LoopNest nest = analyzeLoopNest(directive, body, diagnostics);
  const Uses outside = usesOf(body);
  const auto isOwn = [&](const VarDecl *variable) {
    return !outside.variables.contains(variable) || nest.iterates(*variable) ||
           llvm::any_of(directive.clauses, [&](const Clause &clause) {
             return llvm::any_of(clause.items,
                                 [&](auto &item) { return item.variable == variable; });
           });
  };
  bool isSafe = llvm::none_of(outside.variables, [&](const auto &entry) {
    return entry.second.escapes && !isOwn(entry.first);
  });
  forEachNode(*nest.body, [&](const Stmt &node) {
    if (const Expr *object = objectWrittenBy(node))
      isSafe &= llvm::any_of(llvm::make_first_range(usesOf(*object).variables), isOwn);
  });
  return isSafe && (nest.constantTripCount() == 0 || nest.constantTripCount() >= Warp);
}

/// It has such a loop, outside all other constructs.
bool hasLoopForThreads(const Stmt &code, Diagnostics &diagnostics) {
  if (const auto *construct = dyn_cast<ConstructStmt>(&code))
    return construct->body && mayUseThreads(*construct->directive, *construct->body, diagnostics);
  bool has = false;
  forEachChild(code, [&](const Stmt &child) { has |= hasLoopForThreads(child, diagnostics); });
  return has;
}

/// The body, or a function that it calls, has a use for the team's threads.
bool needsThreads(const Stmt &body, llvm::DenseSet<const FunctionDecl *> &seen) {
  bool needs = false;
  forEachNode(body, [&](const Stmt &node) {
    if (const auto *construct = dyn_cast<ConstructStmt>(&node)) {
      const Directive &directive = *construct->directive;
      needs |= omp::getLeafConstructsOrSelf(directive.kind).front() == OMPD_parallel ||
               llvm::any_of(directive.clauses, [](const Clause &clause) {
                 return clause.kind == OMPC_bind && clause.has("parallel");
               });
    } else if (const auto *call = dyn_cast<CallExpr>(&node)) {
      const FunctionDecl *callee = call->directCallee();
      if (callee && callee->body && seen.insert(callee).second)
        needs |= needsThreads(*callee->body, seen);
    }
  });
  return needs;
}

/// `around` is the construct that the loop stands in directly.
std::vector<omp::Directive> bindLoop(const Directive &directive, omp::Directive around,
                                     const Stmt &body, Diagnostics &diagnostics) {
  const Clause *bind = directive.clause(OMPC_bind);
  const omp::Directive binding =
      bind ? omp::getOpenMPDirectiveKind(bind->keywords.front()) : around;
  // With no parallel region to bind to, the loop brings one of its own.
  if (around == OMPD_distribute &&
      (binding == OMPD_parallel || mayUseThreads(directive, body, diagnostics)))
    return {OMPD_parallel, OMPD_for};
  if (binding == OMPD_parallel && around != OMPD_teams)
    return {OMPD_for};
  if (binding != OMPD_teams && binding != OMPD_parallel)
    return {OMPD_loop};
  if (llvm::DenseSet<const FunctionDecl *> seen;
      needsThreads(body, seen) || hasLoopForThreads(body, diagnostics))
    return {OMPD_distribute};
  return {OMPD_distribute, OMPD_parallel, OMPD_for};
}

std::vector<Leaf> leavesOf(const Directive &directive, const RegionPlan *parent, const Stmt *body,
                           Diagnostics &diagnostics) {
  std::vector<Leaf> leaves;
  for (const omp::Directive kind : omp::getLeafConstructsOrSelf(directive.kind)) {
    if (kind != OMPD_loop) {
      leaves.push_back({kind == OMPD_master ? OMPD_masked : kind});
      continue;
    }
    const omp::Directive around =
        !leaves.empty() ? leaves.back().kind : (parent ? parent->kind : OMPD_unknown);
    for (const omp::Directive bound : bindLoop(directive, around, *body, diagnostics))
      leaves.push_back({bound});
  }
  return leaves;
}

class Distributor {
public:
  Distributor(std::vector<Leaf> &leaves, const Directive &directive)
      : leaves(leaves), directive(directive) {}

  void give(const Clause &clause) {
    switch (clause.kind) {
    case OMPC_private:
    case OMPC_lastprivate:
    case OMPC_linear:
      return giveTo(innermostOwner(), clause);
    case OMPC_firstprivate:
      giveTo(find(OMPD_target), clause);
      // `loop` takes no such clause, whatever leaves it has become.
      if (directive.hasLeaf({OMPD_loop}) && directive.hasLeaf({OMPD_teams}))
        return giveTo(find(OMPD_teams), clause);
      if (Leaf *owner = innermostOwner(); owner->kind != OMPD_simd && owner->kind != OMPD_loop)
        return giveTo(owner, clause);
      return giveTo(find(OMPD_parallel) ? find(OMPD_parallel) : find(OMPD_teams), clause);
    case OMPC_reduction:
      return giveReduction(clause);
    case OMPC_in_reduction:
      return giveTo(find(OMPD_target) ? find(OMPD_target) : innermostOwner(), clause);
    case OMPC_allocate:
      for (Leaf &leaf : leaves)
        giveTo(&leaf, clause);
      return;
    case OMPC_nowait:
      return giveTo(&leaves.front(), clause);
    default:
      for (Leaf &leaf : leaves)
        if (leaves.size() == 1 || takes(leaf.kind, clause))
          giveTo(&leaf, clause);
    }
  }

private:
  static bool takes(omp::Directive leaf, const Clause &clause) {
    if (clause.kind == OMPC_if && clause.appliesTo != OMPD_unknown)
      return clause.appliesTo == leaf;
    return omp::isAllowedClauseForDirective(leaf, clause.kind, OpenMPVersion);
  }

  static void giveTo(Leaf *leaf, const Clause &clause) {
    if (leaf && !llvm::is_contained(leaf->clauses, &clause))
      leaf->clauses.push_back(&clause);
  }

  Leaf *find(omp::Directive kind) {
    const auto found = llvm::find_if(leaves, [&](const Leaf &leaf) { return leaf.kind == kind; });
    return found == leaves.end() ? nullptr : &*found;
  }

  /// The innermost leaf that has variables of its own. After another loop leaf, `simd` only
  /// describes that leaf's loop.
  Leaf *innermostOwner() {
    const bool lastOwnsNothing =
        leaves.size() > 1 &&
        (leaves.back().kind == OMPD_masked ||
         (leaves.back().kind == OMPD_simd && isLoopLeaf(leaves.end()[-2].kind)));
    return &leaves.end()[lastOwnsNothing ? -2 : -1];
  }

  /// Teams reduce among themselves, and so do the threads of each.
  void giveReduction(const Clause &clause) {
    Leaf *acrossTeams = find(OMPD_teams);
    if (directive.kind == OMPD_loop)
      acrossTeams = find(OMPD_distribute);
    giveTo(acrossTeams, clause);
    Leaf *owner = innermostOwner();
    if (owner->kind == OMPD_loop && find(OMPD_parallel))
      owner = find(OMPD_parallel);
    if (owner->kind != OMPD_distribute)
      giveTo(owner, clause);
  }

  std::vector<Leaf> &leaves;
  const Directive &directive;
};

} // namespace

bool isLoopLeaf(omp::Directive kind) {
  return omp::getDirectiveAssociation(kind) == omp::Association::LoopNest;
}

std::vector<Leaf> splitIntoLeaves(const Directive &directive,
                                  llvm::ArrayRef<const Clause *> clauses, const RegionPlan *parent,
                                  const Stmt *body, Diagnostics &diagnostics) {
  std::vector<Leaf> leaves = leavesOf(directive, parent, body, diagnostics);
  Distributor distributor(leaves, directive);
  for (const Clause *clause : clauses)
    distributor.give(*clause);
  return leaves;
}

} // namespace ompc
