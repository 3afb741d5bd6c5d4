// GNU and C23 attributes. One is honoured, or known to be harmless, or refused.
#pragma once

#include "frontend/sema/Sema.h"

namespace ompc {

/// What the attributes of one declaration or type ask for.
struct Attributes {
  uint64_t alignment = 0;
  bool isPacked = false, isTransparentUnion = false;
  /// The size in bytes that `mode` gives an integer.
  uint64_t integerSize = 0;

  llvm::StringRef section, visibility, aliasOf;
  bool isWeak = false, isKept = false, mayBeUnused = false, isNoEscape = false;
  const FunctionDecl *cleanup = nullptr;

  bool isNoReturn = false, isNoInline = false, isAlwaysInline = false, isGnuInline = false;
  bool returnsTwice = false, readsNoMemory = false, writesNoMemory = false;
  std::optional<unsigned> constructorPriority, destructorPriority;
  std::vector<llvm::StringRef> assumptions;
};

/// An attribute's first argument. Only the attribute knows whether it is an expression.
struct AttributeArgument {
  /// Its first token; empty if there is no argument.
  Name word;
  llvm::function_ref<const Expr *()> analyze;
};

void addAttribute(Sema &sema, Attributes &attributes, Name name, AttributeArgument argument);
/// `_Alignas(value)`.
void addAlignment(Sema &sema, Attributes &attributes, const Expr *value);

/// The type as the attribute `mode` has it.
QualType applyMode(Sema &sema, const Attributes &attributes, QualType type, SourceRange range);
/// Adds to what earlier declarations have said.
void applyAttributes(const Attributes &attributes, SymbolDecl &symbol);

} // namespace ompc
