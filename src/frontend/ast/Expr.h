// Typed expressions. Every conversion that C implies is a CastExpr; parentheses, _Generic and
// sizes known at compile time leave no node.
#pragma once

#include "frontend/ast/Builtin.h"
#include "frontend/ast/Stmt.h"

#include <llvm/ADT/APFloat.h>

namespace ompc {

struct Expr : Stmt {
  using Stmt::Stmt;
  static bool classof(const Stmt *node) { return node->kind >= StmtKind::Integer; }

  /// The expression as the user wrote it, under the conversions that C adds.
  const Expr *written() const;

  QualType type;
  /// It designates an object or a function. A cast of kind Load or Decay makes a value of it.
  bool isLValue = false;
};

/// Also a character, an enumerator, a size or an offset.
struct IntegerExpr : OfKind<Expr, StmtKind::Integer> {
  llvm::APSInt value;
};

/// Of complex type, it is an imaginary constant.
struct FloatingExpr : OfKind<Expr, StmtKind::Floating> {
  llvm::APFloat value{0.0};
};

struct StringExpr : OfKind<Expr, StmtKind::String> {
  /// The array as it lies in memory, with its terminator.
  std::string bytes;
};

struct NameExpr : OfKind<Expr, StmtKind::Name> {
  const SymbolDecl *decl = nullptr;
};

/// Complement of a complex number is its conjugate.
enum class UnaryOp { Plus, Negate, Complement, Not, AddressOf, Dereference, Real, Imaginary };

struct UnaryExpr : OfKind<Expr, StmtKind::Unary> {
  UnaryOp op{};
  const Expr *operand = nullptr;
};

/// ++ or --.
struct IncrementExpr : OfKind<Expr, StmtKind::Increment> {
  const Expr *operand = nullptr;
  bool isDecrement = false, isPostfix = false;
};

// clang-format off
enum class BinaryOp {
  Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, ShiftRight,
  Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual,
  BitAnd, BitXor, BitOr, LogicalAnd, LogicalOr, Comma,
};
// clang-format on

/// Both operands have one type, except for shifts, logical operators and the comma, and:
/// - in pointer arithmetic the pointer is on the left, and the integer is a long;
/// - a real operand stays real beside a complex one, in the same precision (C11 G.5).
struct BinaryExpr : OfKind<Expr, StmtKind::Binary> {
  BinaryOp op{};
  const Expr *left = nullptr, *right = nullptr;
};

/// Without `op`, the value has the target's type. With it, the target is read, converted to
/// `operationType`, combined with the value as in a BinaryExpr, and converted back.
struct AssignExpr : OfKind<Expr, StmtKind::Assign> {
  std::optional<BinaryOp> op;
  const Expr *target = nullptr, *value = nullptr;
  QualType operationType;
};

struct ConditionalExpr : OfKind<Expr, StmtKind::Conditional> {
  /// In GNU's `a ?: b`, `then` is null and the condition's value is converted to the result.
  const Expr *condition = nullptr, *then = nullptr, *otherwise = nullptr;
};

enum class CastKind {
  Load,    // reads an object
  Decay,   // the address of an array or function
  Convert, // from one scalar type to another, or from anything to void
};

struct CastExpr : OfKind<Expr, StmtKind::Cast> {
  CastKind castKind{};
  const Expr *operand = nullptr;
  bool isImplicit = true;
};

struct CallExpr : OfKind<Expr, StmtKind::Call> {
  /// Null for a call through a pointer.
  const FunctionDecl *directCallee() const;

  /// A pointer to a function.
  const Expr *callee = nullptr;
  /// Converted to the parameters' types, or promoted.
  std::vector<const Expr *> arguments;
  /// The compiler has made it in choosing among a function's variants, so it is not chosen again.
  bool isChosen = false;
};

/// The base is a pointer and the index a long, whichever way round they were written.
struct SubscriptExpr : OfKind<Expr, StmtKind::Subscript> {
  const Expr *base = nullptr, *index = nullptr;
};

/// OpenMP's `base[lower : length : stride]`, in clauses only. It is typed like `base[lower]`, so
/// that further subscripts can follow. Each of the three is a long, or null if it was left out.
struct SectionExpr : OfKind<Expr, StmtKind::Section> {
  const Expr *base = nullptr, *lower = nullptr, *length = nullptr, *stride = nullptr;
};

/// `p->m` is `(*p).m`, and a member of an anonymous struct takes a node for each step.
struct MemberExpr : OfKind<Expr, StmtKind::Member> {
  const Expr *record = nullptr;
  const Field *field = nullptr;
};

/// The size of a variable-length array.
struct SizeOfExpr : OfKind<Expr, StmtKind::SizeOf> {
  QualType measured;
};

/// A braced initializer of an aggregate, flattened. What it does not name is zero, and where
/// elements overlap the later one wins.
struct InitListExpr : OfKind<Expr, StmtKind::InitList> {
  struct Element {
    /// In bytes from the start of the whole object; for a bit-field, to its first byte.
    uint64_t offset = 0;
    QualType type;
    const Field *bitField = nullptr;
    /// A scalar, a whole struct, or a StringExpr for a character array.
    const Expr *value = nullptr;
  };
  std::vector<Element> elements;
};

/// Evaluating it initializes its hidden variable, which is static outside functions.
struct CompoundLiteralExpr : OfKind<Expr, StmtKind::CompoundLiteral> {
  const VarDecl *object = nullptr;
};

/// GNU's `({ ...; value; })`. It also brings the length variables of a cast or a sizeof into
/// being. Unless its type is void, the last item of the block is an expression of that type.
struct StatementExpr : OfKind<Expr, StmtKind::Statement> {
  const BlockStmt *block = nullptr;
};

/// GNU's `&&label`.
struct LabelAddressExpr : OfKind<Expr, StmtKind::LabelAddress> {
  const LabelStmt *label = nullptr;
};

struct BuiltinExpr : OfKind<Expr, StmtKind::Builtin> {
  Builtin builtin{};
  /// An lvalue among them is an object that the builtin may read and write.
  std::vector<const Expr *> arguments;
  /// For Builtin::Atomic.
  AtomicAccess atomic;
};

} // namespace ompc
