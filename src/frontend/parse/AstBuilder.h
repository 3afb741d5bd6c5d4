// Walks a parse tree and has the semantic analysis build the AST from it. There is a method for
// each rule of the grammar, in BuildDeclarations.cpp, BuildTypes.cpp, BuildStatements.cpp,
// BuildDirectives.cpp and BuildExpressions.cpp. Declarations and statements catch their own errors;
// the rest throw Reported.
#pragma once

#include "frontend/parse/Recovery.h"
#include "frontend/sema/Directives.h"
#include "frontend/sema/Initializers.h"

namespace ompc {

class RecordBuilder;

inline SourceRange rangeOf(const antlr4::Token *token) { return sourceOf(token).range; }
inline SourceRange rangeOf(const antlr4::ParserRuleContext &rule) {
  return rangeOf(rule.start).through(rangeOf(rule.stop));
}
inline Name nameOf(const antlr4::Token *token) { return {sourceOf(token).text, rangeOf(token)}; }
/// The kind of a rule's first token, which tells most alternatives apart.
inline TokenKind kindOf(const antlr4::ParserRuleContext &rule) { return sourceOf(rule.start).kind; }

/// For a tree that would be deeper than limits::TreeDepth.
Fatal refuseDepth(Diagnostics &diagnostics, SourceRange range);

class AstBuilder {
public:
  AstBuilder(Sema &sema, Recovery &recovery) : sema(sema), recovery(recovery) {}

  void externalDeclaration(const CParser::ExternalDeclarationContext &rule);
  const Stmt *declaration(const CParser::DeclarationContext &rule);
  Initializer initializer(const CParser::InitializerContext &rule);

  Declarator typeName(const CParser::TypeNameContext &rule);

  /// A statement that is refused becomes an empty block, and counts among `sema.failures`.
  const Stmt *statement(const CParser::StatementContext &rule);
  const Stmt *substatement(const CParser::SubstatementContext &rule);

  /// As written: an object has not been read yet.
  const Expr *expression(const CParser::ExpressionContext &rule);
  const Expr *expression(const CParser::AssignmentContext &rule);

private:
  using Modifiers = llvm::ArrayRef<CParser::ModifierContext *>;
  using InitDeclarators = llvm::ArrayRef<CParser::InitDeclaratorContext *>;
  class Deeper;
  class OperatorChain;

  // Declarations.
  std::vector<const VarDecl *> declareAll(const CParser::SpecifiersContext *common,
                                          InitDeclarators items, SourceRange range);
  void initDeclarator(const CParser::InitDeclaratorContext &rule, Declarator declared,
                      std::vector<const VarDecl *> &variables);
  void completeDeclarator(const CParser::InitDeclaratorContext &rule, Declarator &declared);
  void functionDefinition(const CParser::ExternalDeclarationContext &rule);
  std::vector<Declarator> oldStyleDeclarations(const CParser::ExternalDeclarationContext &rule);
  void staticAssertion(const CParser::StaticAssertionContext &rule);
  Initializer braced(const CParser::BracedContext &rule);

  // Types.
  /// `standsAlone` says that no declarator follows. The type is null if none is written.
  Declarator specifiers(Modifiers modifiers, const CParser::TypeSpecifiersContext *rule,
                        bool standsAlone = false);
  Declarator typeWithName(const CParser::TypeNameContext &rule);
  void modifier(const CParser::ModifierContext &rule, Declarator &declared);
  QualType typeSpecifiers(const CParser::TypeSpecifiersContext &rule, Declarator &declared,
                          bool standsAlone, Modifiers ownAttributes);
  QualType typeOf(const CParser::TypeSpecifierContext &rule, Declarator &declared);
  QualType recordSpecifier(const CParser::RecordSpecifierContext &rule, Attributes own,
                           bool standsAlone);
  void member(const CParser::MemberContext &rule, RecordBuilder &record);
  QualType enumSpecifier(const CParser::EnumSpecifierContext &rule, Attributes own);
  void attributes(llvm::ArrayRef<CParser::AttributesContext *> rules, Attributes &found);
  void declarator(const CParser::DeclaratorContext &rule, Declarator &declared);
  void declarator(const CParser::AbstractDeclaratorContext &rule, Declarator &declared);
  template <class Rule> void derive(const Rule &rule, Declarator &declared);
  void suffix(const CParser::SuffixContext &rule, Declarator &declared);
  void parameters(const CParser::ParametersContext &rule, Declarator &declared);

  // Statements.
  BlockStmt *block(const CParser::BlockContext &rule);
  BlockStmt *blockItems(const CParser::BlockContext &rule);
  const Stmt *label(const CParser::LabelContext &rule);
  const Stmt *checkedStatement(const CParser::StatementContext &rule);
  const Stmt *switchStatement(const CParser::StatementContext &rule);
  const Stmt *forStatement(const CParser::ForStatementContext &rule);
  const Stmt *governed(const CParser::SubstatementContext &rule);
  const Stmt *loopBody(const CParser::SubstatementContext &rule, Stmt &loop);
  const Expr *condition(const CParser::ExpressionContext &rule);
  const Expr *discarded(const CParser::ExpressionContext *rule);

  // Directives.
  const Stmt *construct(const CParser::ConstructContext &rule);
  /// Null for a declarative directive, which has had its effect.
  const Directive *directive(const CParser::DirectiveContext &rule);
  Clause clause(const CParser::ClauseContext &rule, omp::Directive owner);
  Arguments arguments(const CParser::ArgumentListContext *rule);
  ClauseArgument argument(const CParser::AssignmentContext &rule);
  Iterator iterator(const CParser::IteratorContext &rule);
  ContextSelector selector(const CParser::SelectorContext &rule);
  void declareReduction(const CParser::DirectiveContext &rule);
  void declareMapper(const CParser::DirectiveContext &rule);

  // Expressions.
  const Expr *optional(const auto *rule) { return rule ? expression(*rule) : nullptr; }
  const Expr *expression(const CParser::CastContext &rule);
  const Expr *expression(const CParser::UnaryContext &rule);
  template <class Rule> const Expr *parenthesized(const Rule &rule);
  const Expr *measurement(const CParser::UnaryContext &rule);
  const Expr *primary(const CParser::UnaryContext &rule);
  const Expr *postfixes(const Expr *operand, SourceRange start,
                        llvm::ArrayRef<CParser::PostfixContext *> rules);
  const Expr *postfix(const Expr *operand, const CParser::PostfixContext &rule, SourceRange range);
  std::vector<const Expr *> arguments(const CParser::PostfixContext &rule);
  const Expr *statementExpression(const CParser::BlockContext &rule, SourceRange range);
  const Expr *genericSelection(const CParser::GenericSelectionContext &rule);
  const Expr *builtin(const CParser::BuiltinContext &rule);
  const StringExpr *strings(const CParser::StringsContext &rule);

  Sema &sema;
  Recovery &recovery;
  /// Of the operators whose operands are being built.
  size_t depth = 0;
};

} // namespace ompc
