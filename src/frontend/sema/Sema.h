// The state that the semantic analysis shares. The work is done by the functions of this folder,
// one file a topic: each checks a construct that the parser has found and builds its typed node,
// or reports an error and throws Reported.
#pragma once

#include "frontend/ast/TranslationUnit.h"
#include "frontend/sema/LanguageOptions.h"
#include "frontend/sema/ScopedTable.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/DenseSet.h>

#include <variant>

namespace ompc {

class FunctionBody;

/// A name as the user wrote it. The text lives as long as the sources.
struct Name {
  llvm::StringRef text;
  SourceRange range;

  explicit operator bool() const { return !text.empty(); }
};

struct Binding {
  /// Null if the declaration was refused. Uses of the name are then abandoned in silence.
  Decl *decl = nullptr;
  bool isUsed = false;
};

struct Sema {
  Sema(TranslationUnit &unit, Diagnostics &diagnostics, LanguageOptions options)
      : unit(unit), arena(unit.arena), diagnostics(diagnostics), options(std::move(options)) {}

  template <class Node> Node *make(SourceRange range) {
    auto *node = arena.make<Node>();
    node->range = range;
    return node;
  }

  template <class Node> Node *make(SourceRange range, QualType type) {
    auto *node = make<Node>(range);
    node->type = type;
    return node;
  }

  Reported error(DiagnosticId id, SourceRange range, const char *format, const auto &...values) {
    return diagnostics.error(id, range, format, values...);
  }

  Reported warn(DiagnosticId id, SourceRange range, const char *format, const auto &...values) {
    return diagnostics.warn(id, range, format, values...);
  }

  /// Runs one step of the analysis, and says whether it got to its end.
  bool attempt(auto &&step) {
    try {
      step();
      return true;
    } catch (const Reported &) {
      ++failures;
      return false;
    }
  }

  /// For what C99 removed. It is an error unless -std=c89, -Wno-ID or -Wno-error=ID lets it pass.
  bool toleratesOldStyle(DiagnosticId id, SourceRange range, const char *format,
                         const auto &...values) {
    if (options.isC89)
      return true;
    auto isOff = [&](const llvm::StringMap<bool> &flags) {
      return flags.contains(id.name) && !flags.lookup(id.name);
    };
    bool isTolerated = isOff(diagnostics.options.isEnabled) || isOff(diagnostics.options.isError);
    if (isTolerated)
      warn(id, range, format, values...);
    else
      error(id, range, format, values...);
    return isTolerated;
  }

  bool isAtFileScope() const { return names.isOutermost(); }

  TranslationUnit &unit;
  Arena &arena;
  Diagnostics &diagnostics;
  const LanguageOptions options;

  // The name spaces (C11 6.2.3), which a Scope opens and closes together.
  ScopedTable<Binding> names;
  ScopedTable<Type *> tags;
  ScopedTable<std::variant<const Reduction *, const Mapper *>> openmpNames;

  /// Everything that has linkage, in scope or not.
  llvm::StringMap<SymbolDecl *> symbols;
  /// The functions whose body is GNU's `extern inline`, which a real definition may replace.
  llvm::DenseSet<const FunctionDecl *> gnuInlineBodies;
  /// Names that an error has touched. That they are unknown is not reported again.
  llvm::StringSet<> excusedNames;
  /// Counts the constructs that were left out of the tree, or replaced, because of an error.
  unsigned failures = 0;

  /// Null outside functions.
  FunctionBody *body = nullptr;
  bool isInPrototype = false;
  /// The clause whose list is being read. Array sections and shaping are allowed only there.
  Clause *list = nullptr;
  /// The `begin` directives that have not met their `end`, and the `assumes` so far.
  std::vector<const Directive *> openDirectives;
  /// A `begin declare variant` has just been met whose code is for no machine in use.
  bool skipsVariant = false;
  QualType vaList;
};

} // namespace ompc
