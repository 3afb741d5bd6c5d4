// Opens scopes, finds names in them, and explains the names that cannot be found.
#pragma once

#include "frontend/sema/Sema.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

/// A scope that lasts as long as this object.
class Scope {
public:
  explicit Scope(Sema &sema);
  Scope(const Scope &) = delete;
  ~Scope();

  void adviseOnUnusedVariables() const;

private:
  Sema &sema;
};

/// The scope of a parameter list.
class PrototypeScope {
public:
  explicit PrototypeScope(Sema &sema) : scope(sema), isInPrototype(sema.isInPrototype, true) {}

private:
  Scope scope;
  llvm::SaveAndRestore<bool> isInPrototype;
};

/// Counts as a use. Throws if the name is not declared.
Decl *lookUp(Sema &sema, Name name);

/// For a name that the parser and the scopes disagree on, a type to one and a value to the other:
/// its declaration was refused, or is not finished yet.
Reported refuseDoubleMeaning(Sema &sema, Name name);

/// Marks a name whose declaration was refused, so that its uses cause no further errors.
void poison(Sema &sema, llvm::StringRef name);

/// For the end of a message about an unknown name: the header to include, or a likelier spelling.
std::string adviceOnUnknownName(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates);
std::string adviceOnUnknownName(const Sema &sema, llvm::StringRef name);

} // namespace ompc
