// What a piece of code needs from its surroundings: its free variables and how it treats them, the
// functions that it names, and the regions nested in it.
#pragma once

#include "frontend/ast/Directive.h"

#include <llvm/ADT/DenseSet.h>

namespace ompc {

struct RegionPlan;

struct VariableUse {
  SourceRange first;
  bool isModified = false;
  /// Its address is taken, so that anything may happen to it.
  bool escapes = false;
  bool isAtomic = false;
  /// For a pointer: something other than a dereference is done with it.
  bool isUsedAsValue = false;
};

struct Uses {
  void add(const VarDecl &variable, const VariableUse &use);
  void add(const Uses &other);
  /// Says more of an object that is among the uses already.
  void markAtomic(const Expr &object);

  llvm::MapVector<const VarDecl *, VariableUse> variables;
  llvm::MapVector<const FunctionDecl *, SourceRange> functions;
  /// Static variables that the code both declares and uses.
  std::vector<const VarDecl *> ownStatics;
  std::optional<SourceRange> indirectCall;
  bool hasAtomicBuiltin = false;
  /// Every leaf construct inside, at any depth.
  std::vector<const RegionPlan *> regions;
  /// The arguments of omp_set_num_threads.
  std::vector<const Expr *> threadRequests;
};

class UseCollector {
public:
  enum class Access { Read, Write, Escape };

  virtual ~UseCollector() = default;

  void visit(const Stmt &node);
  /// An lvalue.
  void visitObject(const Expr &expr, Access access);
  /// The length variables of a type.
  void visitType(QualType type, SourceRange range);
  /// What was visited, less the variables that it declares.
  Uses take();

protected:
  /// By default a construct is its body and all that its clauses mention.
  virtual void visitConstruct(const ConstructStmt &construct);
  virtual const Expr *variantOf(const CallExpr &) { return nullptr; }
  virtual void declare(const VarDecl &variable);

  Uses uses;

private:
  void visitClauses(const Directive &directive);
  void visitCall(const CallExpr &call);
  void visitBuiltin(const BuiltinExpr &call);
  void visitDereferenced(const Expr &pointer, Access access);

  llvm::DenseSet<const VarDecl *> declared;
};

Uses usesOf(const Stmt &node);
/// Whether the expression mentions one of the iterators.
bool varies(const Expr &expr, llvm::ArrayRef<Iterator> iterators);

/// Whether two expressions are written alike, and so name the same thing.
bool areAlike(const Expr &a, const Expr &b);
/// The target of an assignment or an increment, or null.
const Expr *objectWrittenBy(const Stmt &node);
/// The variable that the expression is, under any conversions.
const VarDecl *variableOf(const Expr &expr);

/// Where an object's expression starts: in `s.p[i].x`, the variable `s` and the pointer `s.p`.
struct Root {
  const VarDecl *variable = nullptr;
  /// The last pointer that is followed, as a value; null if the object lies in the variable.
  const Expr *pointer = nullptr;
};
Root rootOf(const Expr &object);

} // namespace ompc
