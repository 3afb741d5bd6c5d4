// What a name can stand for. All declarations of one function or variable share one node.
#pragma once

#include "frontend/ast/Type.h"

#include <llvm/ADT/APSInt.h>

namespace ompc {

struct BlockStmt;
struct Expr;

enum class DeclKind { Variable, Function, Typedef, Enumerator };

struct Decl {
  explicit Decl(DeclKind kind) : kind(kind) {}
  const DeclKind kind;
  llvm::StringRef name;
  /// The name, in the definition if there is one.
  SourceRange range;
  QualType type;
};

struct TypedefDecl : OfKind<Decl, DeclKind::Typedef> {
  /// From an attribute; 0 leaves the type's own.
  uint64_t alignment = 0;
};

struct EnumeratorDecl : OfKind<Decl, DeclKind::Enumerator> {
  llvm::APSInt value;
};

enum class Linkage { None, Internal, External };

/// A variable or function: something that has an address.
struct SymbolDecl : Decl {
  using Decl::Decl;
  static bool classof(const Decl *decl) {
    return decl->kind == DeclKind::Variable || decl->kind == DeclKind::Function;
  }

  llvm::StringRef symbolName() const { return asmLabel.empty() ? name : asmLabel; }

  Linkage linkage = Linkage::None;
  llvm::StringRef asmLabel, section, visibility, aliasOf;
  bool isWeak = false;
  /// The attribute `used`: emit it even if nothing refers to it.
  bool isKept = false;
};

struct FunctionDecl;

struct VarDecl : OfKind<SymbolDecl, DeclKind::Variable> {
  bool isAutomatic() const { return !hasStaticStorage; }

  bool hasStaticStorage = false, isThreadLocal = false;
  /// False while it is only `extern`. A tentative definition counts.
  bool isDefined = true;
  bool isParameter = false;
  /// Made by the compiler, like the length of an array or the object of a compound literal.
  bool isHidden = false;
  /// From _Alignas or an attribute; 0 leaves the type's own.
  uint64_t alignment = 0;
  /// Already of the variable's type. A character array's may be a StringExpr of another length.
  const Expr *initializer = nullptr;
  /// The attribute `cleanup`.
  const FunctionDecl *cleanup = nullptr;
};

struct FunctionDecl : OfKind<SymbolDecl, DeclKind::Function> {
  const FunctionType &signature() const { return *type.as<FunctionType>(); }

  std::vector<const VarDecl *> parameters;
  /// The length variables in the parameters' types, to be initialized on entry.
  std::vector<const VarDecl *> parameterLengths;
  const BlockStmt *body = nullptr;

  bool isInline = false;
  /// C11 6.7.4: the body may be inlined, but the symbol is defined in another file.
  bool isInlineDefinitionOnly = false;
  bool isNoReturn = false, isNoInline = false, isAlwaysInline = false, returnsTwice = false;
  /// The attributes `const` and `pure`.
  bool readsNoMemory = false, writesNoMemory = false;
  std::optional<unsigned> constructorPriority, destructorPriority;
  /// From the attribute `assume` and from `omp assumes`, such as "ompx_spmd_amenable".
  std::vector<llvm::StringRef> assumptions;
  /// The indices of the parameters that have the attribute `noescape`.
  std::vector<unsigned> noEscapeParameters;
};

} // namespace ompc
