// Structs, unions and enumerations (C11 6.7.2.1 to 6.7.2.3).
#pragma once

#include "frontend/sema/RecordLayout.h"
#include "frontend/sema/Types.h"

namespace ompc {

enum class TagUse {
  Reference,   // struct S *p;
  Declaration, // struct S;
  Definition,  // struct S { ... }
};

/// The type that `struct`, `union` or `enum` and a tag stand for; a new one if need be.
Type *resolveTag(Sema &sema, TokenKind keyword, Name tag, TagUse use);

/// Collects the members of one struct or union.
class RecordBuilder {
public:
  RecordBuilder(Sema &sema, RecordType &record) : sema(sema), record(record) {}

  /// Without a name it is padding, or an anonymous struct or union.
  void addMember(const Declarator &member, const Expr *width);
  /// `packing` is the limit from `#pragma pack`, or 0.
  void finish(const Attributes &attributes, unsigned packing);

private:
  unsigned checkWidth(const Declarator &member, const Expr *width);
  void claimNames(const Field &field);

  Sema &sema;
  RecordType &record;
  std::vector<MemberToPlace> members;
  llvm::StringMap<SourceRange> names;
};

/// Collects the enumerators of one enumeration.
class EnumBuilder {
public:
  /// `fixedType` is C23's `enum E : type`, or null.
  EnumBuilder(Sema &sema, EnumType &enumeration, QualType fixedType);

  void addEnumerator(Name name, const Expr *value);
  void finish(const Attributes &attributes);

private:
  Sema &sema;
  EnumType &enumeration;
  QualType fixedType;
  std::vector<EnumeratorDecl *> enumerators;
  /// Wide enough for any 64-bit value, signed or not.
  llvm::APSInt next{128, false};
};

/// The way to a member, through the anonymous structs and unions that hold it.
llvm::SmallVector<const Field *, 2> findMember(Sema &sema, QualType record, Name name);

} // namespace ompc
