// Attaches type-based alias information to loads and stores.
#include "codegen/c/Aliasing.h"

#include <llvm/IR/MDBuilder.h>

namespace ompc {
namespace {

/// Types of one family may name the same object. Those of none, like char, may name any.
std::optional<llvm::StringRef> familyOf(QualType type) {
  switch (type->kind) {
  case TypeKind::Bool:
    return "_Bool";
  case TypeKind::Short:
  case TypeKind::UnsignedShort:
    return "short";
  case TypeKind::Int:
  case TypeKind::UnsignedInt:
    return "int";
  case TypeKind::Long:
  case TypeKind::UnsignedLong:
  case TypeKind::LongLong:
  case TypeKind::UnsignedLongLong:
    return "long";
  case TypeKind::Float:
    return "float";
  case TypeKind::Double:
    return "double";
  case TypeKind::LongDouble:
    return "long double";
  case TypeKind::Pointer:
    return "any pointer";
  case TypeKind::Enum:
    return familyOf(type.as<EnumType>()->underlying);
  default:
    return std::nullopt;
  }
}

} // namespace

void Aliasing::describe(llvm::Instruction &access, const LValue &object) {
  // The rule binds the user. The compiler's own accesses may reuse memory as they like.
  if (!isEnabled || !object.expr || object.mayAlias)
    return;
  std::optional<llvm::StringRef> family = familyOf(object.type);
  if (!family)
    return;

  llvm::MDNode *&tag = tags[*family];
  if (!tag) {
    llvm::MDBuilder metadata(access.getContext());
    llvm::MDNode *any = metadata.createTBAAScalarTypeNode("char", metadata.createTBAARoot("C"));
    llvm::MDNode *type = metadata.createTBAAScalarTypeNode(*family, any);
    tag = metadata.createTBAAStructTagNode(type, type, 0);
  }
  access.setMetadata(llvm::LLVMContext::MD_tbaa, tag);
}

} // namespace ompc
