// OpenMP directives as written: their clauses are checked and typed, but what they mean for a
// target is left to the region plans.
#pragma once

#include "frontend/ast/DeviceTraits.h"
#include "frontend/ast/Expr.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Frontend/OpenMP/OMP.h>

namespace ompc {

namespace omp = llvm::omp;
// For OMPD_target, OMPC_map and their kin. The Directive and Clause below hide LLVM's.
using namespace llvm::omp;

constexpr unsigned OpenMPVersion = 52;

inline llvm::StringRef nameOf(omp::Directive kind) {
  return omp::getOpenMPDirectiveName(kind, OpenMPVersion);
}
inline llvm::StringRef nameOf(omp::Clause kind) {
  return omp::getOpenMPClauseName(kind, OpenMPVersion);
}
/// `target`, alone or combined, or one of the directives that move data.
inline bool isTargetFamily(omp::Directive kind) { return nameOf(kind).starts_with("target"); }

struct Clause;
struct Directive;

/// One of the operators of `reduction`, built in or declared, for one type.
struct Reduction {
  llvm::StringRef name;
  QualType type;
  /// Folds `in` into `out`.
  const Expr *combiner = nullptr;
  const VarDecl *out = nullptr, *in = nullptr;
  /// Gives `priv` its first value, as its initializer or else by this call. With neither it is
  /// zero.
  const Expr *initializingCall = nullptr;
  const VarDecl *priv = nullptr, *orig = nullptr;
  bool isBuiltIn = false;
};

/// `declare mapper`.
struct Mapper {
  llvm::StringRef name;
  const VarDecl *variable = nullptr;
  std::vector<Clause> maps;
  /// The default mappers that its items use; a default mapper is among them itself.
  std::vector<const Mapper *> defaultMappers;
};

/// An allocator that `uses_allocators` makes for a target region.
struct Allocator {
  /// The calls that start and end it.
  const Expr *make = nullptr, *destroy = nullptr;
  /// Its trait, or 0.
  uint64_t alignment = 0;
};

/// An entry in a clause's list.
struct ListItem {
  const Expr *expr = nullptr;
  /// The variable that the expression starts from, if any.
  const VarDecl *variable = nullptr;
  const Reduction *reduction = nullptr;
  const Mapper *mapper = nullptr;
  const Allocator *allocator = nullptr;
};

/// `iterator(variable = begin : end : step)`. The three are longs.
struct Iterator {
  const VarDecl *variable = nullptr;
  const Expr *begin = nullptr, *end = nullptr, *step = nullptr;
};

/// What `when` and `match` ask of the place where they stand.
struct ContextSelector {
  struct Trait {
    llvm::StringRef set, name;
    std::vector<llvm::StringRef> properties;
    const Expr *condition = nullptr;
    /// What `device_num` comes to at run time.
    const Expr *namesDevice = nullptr, *namesHost = nullptr;
    std::optional<int64_t> score;
  };
  std::vector<Trait> traits;
};

/// Clauses share one form (OpenMP 5.2, 3.2), so they share one node.
struct Clause {
  bool has(llvm::StringRef keyword) const { return llvm::is_contained(keywords, keyword); }

  omp::Clause kind{};
  SourceRange range;
  /// Modifiers and keyword arguments, such as `always` and `tofrom`, or `dynamic`.
  std::vector<llvm::StringRef> keywords;
  std::vector<ListItem> items;
  /// The expression of `if` or `num_teams`, the chunk of `schedule`, the step of `linear`...
  const Expr *value = nullptr;
  /// The `align` modifier of `allocate`.
  uint64_t alignment = 0;
  /// The construct that an `if` names.
  omp::Directive appliesTo = OMPD_unknown;
  std::vector<Iterator> iterators;
  /// The length variables of its shaped arrays, which get their values before the construct.
  std::vector<const VarDecl *> lengths;
  /// Of `when` and `otherwise`. No variant means `nothing`.
  ContextSelector selector;
  const Directive *variant = nullptr;
};

struct Directive {
  const Clause *clause(omp::Clause wanted) const {
    const auto found = llvm::find_if(clauses, [&](const Clause &c) { return c.kind == wanted; });
    return found == clauses.end() ? nullptr : &*found;
  }

  bool hasLeaf(std::initializer_list<omp::Directive> kinds) const {
    return llvm::any_of(omp::getLeafConstructsOrSelf(kind),
                        [&](omp::Directive leaf) { return llvm::is_contained(kinds, leaf); });
  }

  omp::Directive kind{};
  /// The whole line, and the words that name the directive.
  SourceRange range, nameRange;
  /// The name of a `critical`.
  llvm::StringRef argument;
  std::vector<Clause> clauses;
  /// The default mappers that are in scope, innermost last.
  std::vector<const Mapper *> defaultMappers;
};

/// Otherwise it stands alone.
inline bool hasBody(const Directive &directive) {
  const omp::Association association = omp::getDirectiveAssociation(directive.kind);
  if (directive.kind == OMPD_dispatch)
    return true;
  if (directive.kind == OMPD_ordered)
    return !directive.clause(OMPC_depend) && !directive.clause(OMPC_doacross);
  return association == omp::Association::Block || association == omp::Association::LoopNest;
}

struct ConstructStmt : OfKind<Stmt, StmtKind::Construct> {
  const Directive *directive = nullptr;
  /// Null after a stand-alone directive.
  const Stmt *body = nullptr;
};

/// What the declarative directives of a file have said.
struct OpenMPDeclarations {
  struct DeclareTarget {
    bool isLink = false, isOnDevice = true, isIndirect = false;
  };
  struct Variant {
    /// The address of the function.
    const Expr *callee = nullptr;
    ContextSelector selector;
    /// The indices that `adjust_args` names, and the call whose last argument each is to become.
    std::vector<unsigned> needDevicePointer;
    const CallExpr *translation = nullptr;
    /// From `append_args`.
    std::vector<const Expr *> appended;
  };

  llvm::MapVector<const SymbolDecl *, DeclareTarget> declareTarget;
  llvm::DenseMap<const FunctionDecl *, std::vector<Variant>> variants;
  /// The `allocate` directive of a variable, as the clause that says the same.
  llvm::DenseMap<const VarDecl *, Clause> allocations;
  llvm::DenseSet<const VarDecl *> groupPrivate;
  bool hasConstructs = false;
  /// The clauses of `requires`.
  std::vector<Clause> requirements;
};

} // namespace ompc
