// Parses one external declaration at a time, builds its AST, and frees its tokens and parse tree.
#include "frontend/parse/Parse.h"

#include "frontend/parse/AstBuilder.h"
#include "frontend/sema/Declarations.h"
#include "frontend/source/Limits.h"

namespace ompc {
namespace {

/// The generated parser, with the typedef scopes kept in step and its recursion bounded.
class Parser final : public CParser {
public:
  Parser(TokenBuffer &tokens, TypedefScopes &typedefs, Diagnostics &diagnostics)
      : CParser(&tokens), typedefs(typedefs), diagnostics(diagnostics) {
    removeErrorListeners();
    setBuildParseTree(false);
    // Full LL prediction takes exponential time on nested `if`s, and this grammar does not need it.
    getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  void enterRule(antlr4::ParserRuleContext *rule, size_t state, size_t index) override {
    // A statement or an operator takes two rules.
    if (++depth > 2 * limits::TreeDepth)
      throw refuseDepth(diagnostics, rangeOf(getCurrentToken()));
    CParser::enterRule(rule, state, index);
    typedefs.enterRule(*rule);
  }

  void exitRule() override {
    --depth;
    typedefs.exitRule(*getContext());
    CParser::exitRule();
  }

  void discardTrees() { _tracker.reset(); }

private:
  TypedefScopes &typedefs;
  Diagnostics &diagnostics;
  unsigned depth = 0;
};

} // namespace

/// Passes over all up to the `end declare variant` that closes the innermost `begin`.
static void skipVariant(TokenBuffer &tokens) {
  for (unsigned depth = 1; tokens.LA(1) != antlr4::Token::EOF; tokens.consume()) {
    const omp::Directive next = tokens.LT(2)->directive;
    depth += (next == OMPD_begin_declare_variant) - (next == OMPD_end_declare_variant);
    if (depth == 0)
      return;
  }
}

void parse(Preprocessor &preprocessor, TranslationUnit &unit, Diagnostics &diagnostics,
           LanguageOptions options) {
  Sema sema(unit, diagnostics, std::move(options));
  declarePredefinedTypes(sema);
  TypedefScopes typedefs;
  for (const auto &predefined : sema.names.all())
    typedefs.declare(predefined.name, true);

  TokenBuffer tokens(preprocessor, typedefs, diagnostics);
  auto recovery = std::make_shared<Recovery>(tokens, typedefs, sema);
  Parser parser(tokens, typedefs, diagnostics);
  parser.setErrorHandler(recovery);
  AstBuilder builder(sema, *recovery);

  while (tokens.LA(1) != antlr4::Token::EOF) {
    builder.externalDeclaration(*parser.externalDeclaration());
    recovery->reportAll();
    if (std::exchange(sema.skipsVariant, false))
      skipVariant(tokens);
    parser.discardTrees();
    tokens.discardConsumed();
  }
  unit.fingerprint += tokens.hash;
  finishTranslationUnit(sema);
}

} // namespace ompc
