// Statements. An expression is one too (Expr.h), and so is an OpenMP construct (Directive.h).
#pragma once

#include "frontend/ast/Decl.h"

namespace ompc {

// clang-format off
enum class StmtKind {
  Block, Declaration, If, Switch, Case, While, Do, For, Label, Goto, Break, Continue, Return,
  Construct,
  // Expressions.
  Integer, Floating, String, Name, Unary, Increment, Binary, Assign, Conditional, Cast, Call,
  Subscript, Section, Member, SizeOf, InitList, CompoundLiteral, Statement, LabelAddress, Builtin,
};
// clang-format on

struct Stmt {
  explicit Stmt(StmtKind kind) : kind(kind) {}
  const StmtKind kind;
  SourceRange range;
};

/// A lone semicolon is an empty block.
struct BlockStmt : OfKind<Stmt, StmtKind::Block> {
  std::vector<const Stmt *> items;
};

/// The variables that a declaration in a block defines, static ones too, each after the length
/// variables of its type.
struct DeclarationStmt : OfKind<Stmt, StmtKind::Declaration> {
  std::vector<const VarDecl *> variables;
};

/// Here and below, a condition is any scalar, not yet compared with zero.
struct IfStmt : OfKind<Stmt, StmtKind::If> {
  const Expr *condition = nullptr;
  const Stmt *then = nullptr, *otherwise = nullptr;
};

/// `case first ... last:`, in the type of the switch's value, or `default:`.
struct CaseStmt : OfKind<Stmt, StmtKind::Case> {
  bool isDefault = false;
  llvm::APSInt first, last;
  const Stmt *body = nullptr;
};

struct SwitchStmt : OfKind<Stmt, StmtKind::Switch> {
  const Expr *value = nullptr;
  const Stmt *body = nullptr;
  std::vector<const CaseStmt *> cases;
};

struct WhileStmt : OfKind<Stmt, StmtKind::While> {
  const Expr *condition = nullptr;
  const Stmt *body = nullptr;
};

struct DoStmt : OfKind<Stmt, StmtKind::Do> {
  const Stmt *body = nullptr;
  const Expr *condition = nullptr;
};

/// Each of the three parts of the head may be null.
struct ForStmt : OfKind<Stmt, StmtKind::For> {
  /// A declaration or an expression.
  const Stmt *start = nullptr;
  const Expr *condition = nullptr, *increment = nullptr;
  const Stmt *body = nullptr;
};

struct LabelStmt : OfKind<Stmt, StmtKind::Label> {
  llvm::StringRef name;
  const Stmt *body = nullptr;
};

/// To a label, or with GNU's `goto *address`.
struct GotoStmt : OfKind<Stmt, StmtKind::Goto> {
  const LabelStmt *label = nullptr;
  const Expr *address = nullptr;
};

struct BreakStmt : OfKind<Stmt, StmtKind::Break> {};

struct ContinueStmt : OfKind<Stmt, StmtKind::Continue> {};

struct ReturnStmt : OfKind<Stmt, StmtKind::Return> {
  const Expr *value = nullptr;
};

} // namespace ompc
