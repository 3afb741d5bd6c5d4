// Builds types from specifiers and declarators (C11 6.7.2, 6.7.6).
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/sema/Attributes.h"

namespace ompc {

enum class Storage { None, Typedef, Extern, Static, Auto, Register };

/// All that a declaration says about one name. The specifiers begin it, and each part of the
/// declarator derives a further type. A type name is one without a name.
struct Declarator {
  /// Even without text, its range is the place to blame.
  Name name;
  /// Null while it is yet to be inferred from the initializer.
  QualType type;
  /// The length variables that the type brings into being, to be initialized in this order.
  std::vector<const VarDecl *> lengths;

  Storage storage = Storage::None;
  bool isThreadLocal = false, isInline = false, isConstexpr = false;
  /// The specifiers' own, which go on the type once it is known.
  QualType qualifiers;
  Attributes attributes;
  llvm::StringRef asmLabel;

  /// Those in the brackets of a parameter: `double a[restrict]`.
  QualType arrayQualifiers;
  /// Of the parameter list nearest to the name.
  std::vector<VarDecl *> parameters;
  std::vector<const VarDecl *> parameterLengths;
  std::vector<unsigned> noEscapeParameters;
  /// The names in `int add(a, b)`.
  std::vector<Name> oldStyleNames;
};

/// Records a storage class, a qualifier or a function specifier.
void addModifier(Sema &sema, Declarator &declarator, const Token &keyword);
/// Ignores a keyword that is no qualifier.
void addQualifier(QualType &type, TokenKind keyword);
/// The type that keywords such as `long unsigned int` name together.
QualType combineKeywords(Sema &sema, llvm::ArrayRef<TokenKind> keywords, SourceRange range);
QualType implicitInt(Sema &sema, SourceRange range);
/// Refuses `__auto_type` where there is no initializer to infer a type from.
QualType requireType(Sema &sema, const Declarator &declarator);
QualType typedefType(Sema &sema, Name name);
/// `typeof(operand)`. An operand of variably modified type is evaluated, among the lengths.
QualType typeOfExpression(Sema &sema, Declarator &declarator, const Expr *operand);

void derivePointer(Sema &sema, Declarator &declarator, QualType qualifiers);
/// `isUnspecified` is a prototype's `[*]`.
void deriveArray(Sema &sema, Declarator &declarator, const Expr *length, bool isUnspecified,
                 SourceRange range);
/// The parameters have been through `declareParameter`.
void deriveFunction(Sema &sema, Declarator &declarator, llvm::ArrayRef<Declarator> parameters,
                    bool isVariadic);
void declareParameter(Sema &sema, Declarator &parameter);

/// Adds the qualifiers of another QualType; for an array, to its elements.
QualType qualified(Sema &sema, QualType type, QualType qualifiers);
QualType withoutQualifiers(Sema &sema, QualType type);

/// The type of a complex number's parts. Any other type is its own.
QualType realPartOf(QualType type);
QualType integerType(uint64_t size, bool isSigned);
inline QualType sizeType() { return basicType(TypeKind::UnsignedLong); }

/// `subject` begins a message: "'x'", "this value".
void requireComplete(Sema &sema, QualType type, SourceRange range, const llvm::Twine &subject);
void requireSizeWithinLimit(Sema &sema, uint64_t count, uint64_t elementSize, SourceRange range);

} // namespace ompc
