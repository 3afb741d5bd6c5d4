// Says what is wrong with a token that the grammar cannot take, in the user's terms.
#pragma once

#include "frontend/parse/TokenBuffer.h"

namespace ompc {

struct SyntaxError {
  DiagnosticId id;
  SourceRange range;
  std::string message;
  /// The bracket that was left open, if that is the fault.
  SourceRange opening;
  /// The name that is not known as a type, if that is the fault.
  llvm::StringRef unknownName;
};

/// The offending token is the buffer's next one. `rule` is the innermost that was being parsed.
SyntaxError explainSyntaxError(TokenBuffer &tokens, const TypedefScopes &typedefs,
                               const llvm::StringSet<> &excusedNames,
                               const antlr4::ParserRuleContext &rule,
                               const antlr4::misc::IntervalSet &expected);

} // namespace ompc
