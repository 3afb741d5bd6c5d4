// Macro definitions (C11 6.10.3), and the table of those in force.
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>
#include <vector>

namespace ompc {

struct BodyToken : Token {
  /// Its index, if the token names a parameter.
  std::optional<unsigned> parameter;
  /// For __VA_OPT__, the index in the body of its closing parenthesis; otherwise 0.
  unsigned optionEnd = 0;
};

struct Macro {
  enum class Kind {
    Object,
    Function,
    /// Like __LINE__: its one token is computed.
    Dynamic,
    /// Like __has_builtin(x): it asks what ompc can do.
    Query,
    /// Like _Pragma: it counts as defined, but a later stage gives it its meaning.
    Operator,
  };

  llvm::StringRef name;
  Kind kind = Kind::Object;
  SourceRange range;
  /// A variadic macro's last one takes the remaining arguments.
  std::vector<llvm::StringRef> parameters;
  bool isVariadic = false;
  std::vector<BodyToken> body;
  /// Its replacement is being read, so its name is not replaced again (C11 6.10.3.4).
  bool isBeingExpanded = false;

  bool isBuiltin() const { return kind != Kind::Object && kind != Kind::Function; }
  /// As it would follow `#define `. Two definitions agree if this does (C11 6.10.3p2).
  std::string definition() const;
};

/// Reads the line after `#define`, or throws Reported.
Macro parseMacro(llvm::ArrayRef<Token> line, Diagnostics &diagnostics);
/// Throws Reported unless the token can name a macro.
void checkMacroName(const Token &name, Diagnostics &diagnostics);

class MacroTable {
public:
  /// Starts with the built-in macros.
  explicit MacroTable(Diagnostics &diagnostics);

  Macro *find(llvm::StringRef name) const { return inForce.lookup(name); }
  void define(Macro macro);
  void undefine(llvm::StringRef name) { inForce.erase(name); }

  /// For `#pragma push_macro` and `pop_macro`.
  void push(llvm::StringRef name) { pushed[name].push_back(find(name)); }
  void pop(llvm::StringRef name);

  /// In the order of their definitions.
  std::vector<const Macro *> all() const;

private:
  Diagnostics &diagnostics;
  /// Never freed: a directive among a macro's arguments may undefine that very macro.
  std::deque<Macro> definitions;
  llvm::DenseMap<llvm::StringRef, Macro *> inForce;
  llvm::StringMap<std::vector<Macro *>> pushed;
};

} // namespace ompc
