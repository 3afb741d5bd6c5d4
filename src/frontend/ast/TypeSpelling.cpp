// Spells types for messages, as a declaration without a name would.
#include "frontend/ast/Decl.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

static std::string tagged(const char *keyword, llvm::StringRef tag) {
  return (llvm::Twine(keyword) + " " + (tag.empty() ? "(unnamed)" : tag)).str();
}

static std::string specifier(QualType type) {
  // clang-format off
  static constexpr const char *BasicNames[] = {
      "void", "_Bool", "char", "signed char", "unsigned char", "short", "unsigned short",
      "int", "unsigned int", "long", "unsigned long", "long long", "unsigned long long",
      "__int128", "unsigned __int128", "float", "double", "long double", "__float128"};
  // clang-format on
  if (type.alias)
    return type.alias->name.str();
  if (auto *record = type.as<RecordType>())
    return tagged(record->isUnion ? "union" : "struct", record->tag);
  if (auto *enumeration = type.as<EnumType>())
    return tagged("enum", enumeration->tag);
  if (type->isComplex())
    return specifier(type->element()) + " _Complex";
  return BasicNames[size_t(type->kind)];
}

/// Those that the type's name does not already stand for, each followed by a space.
static std::string qualifiers(QualType type) {
  QualType named = type.alias ? type.alias->type : QualType();
  return std::string(type.isConst && !named.isConst ? "const " : "") +
         (type.isVolatile && !named.isVolatile ? "volatile " : "") +
         (type.isAtomic && !named.isAtomic ? "_Atomic " : "") +
         (type.isRestrict && !named.isRestrict ? "restrict " : "");
}

static std::string parameterList(const FunctionType &function) {
  std::vector<std::string> words;
  for (QualType parameter : function.parameters)
    words.push_back(parameter.spelling());
  if (function.isVariadic)
    words.emplace_back("...");
  if (words.empty() && function.hasPrototype)
    words.emplace_back("void");
  return "(" + llvm::join(words, ", ") + ")";
}

static std::string bounds(const ArrayType &array) {
  if (array.length)
    return "[" + std::to_string(*array.length) + "]";
  return array.lengthVariable ? "[*]" : "[]";
}

std::string QualType::spelling() const {
  // A declarator reads inside out, so it grows on both sides as the type is peeled.
  std::string declarator;
  QualType rest = *this;
  while (!rest.alias && (rest->isPointer() || rest->isArray() || rest->isFunction())) {
    if (rest->isPointer()) {
      declarator = llvm::StringRef("*" + qualifiers(rest) + declarator).rtrim().str();
      rest = rest->element();
      continue;
    }
    if (declarator.starts_with('*'))
      declarator = "(" + declarator + ")";
    auto *function = rest.as<FunctionType>();
    declarator += function ? parameterList(*function) : bounds(*rest.as<ArrayType>());
    rest = function ? function->result : rest->element();
  }
  bool needsSpace = !declarator.empty() && !declarator.starts_with('[');
  return qualifiers(rest) + specifier(rest) + (needsSpace ? " " : "") + declarator;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, QualType type) {
  return out << type.spelling();
}

} // namespace ompc
