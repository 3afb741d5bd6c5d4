// A directive's name is the longest run of words that LLVM's tables know. After it, a word outside
// parentheses names a clause.
#include "frontend/parse/DirectiveWords.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Frontend/OpenMP/DirectiveNameParser.h>

namespace ompc {
namespace {

using enum TokenKind;

class Sorter {
public:
  explicit Sorter(llvm::ArrayRef<Token> line) : rest(line) {}

  ParserToken &take() { return sorted.emplace_back(rest.consume_front()); }
  omp::Directive sortDirective();

  llvm::ArrayRef<Token> rest;
  std::vector<ParserToken> sorted;
  bool hasDependence = false;

private:
  bool isAt(TokenKind kind) const { return !rest.empty() && rest.front().is(kind); }
  omp::Directive sortName();
  void sortClause(omp::Directive owner);
  void sortArguments(llvm::StringRef clause, size_t clauseType);
};

omp::Directive Sorter::sortName() {
  static const omp::DirectiveNameParser Names;
  omp::Directive kind = OMPD_unknown;
  size_t words = 1;
  const auto *state = Names.initial();
  for (size_t count = 0; count < rest.size() && (state = Names.consume(state, rest[count].text));) {
    ++count;
    if (state->Value != OMPD_unknown)
      std::tie(kind, words) = std::pair(state->Value, count);
  }

  ParserToken &name = take();
  if (words > 1) {
    name.source.range.end = rest[words - 2].range.end;
    rest = rest.drop_front(words - 1);
  }
  name.directive = kind;
  name.type = kind == OMPD_declare_reduction ? CParser::DeclareReduction
              : kind == OMPD_declare_mapper  ? CParser::DeclareMapper
                                             : CParser::DirectiveName;
  return kind;
}

omp::Directive Sorter::sortDirective() {
  if (!isAt(Identifier))
    return OMPD_unknown;
  const omp::Directive kind = sortName();
  if (isAt(LeftParen))
    sortArguments("", CParser::ClauseName);
  while (isAt(Identifier) || isAt(Comma)) {
    if (isAt(Comma))
      take();
    else
      sortClause(kind);
  }
  return kind;
}

void Sorter::sortClause(omp::Directive owner) {
  const llvm::StringRef name = rest.front().text;
  const size_t type = llvm::StringSwitch<size_t>(name)
                          .Case("initializer", CParser::InitializerClause)
                          .Case("when", CParser::WhenClause)
                          .Case("match", CParser::MatchClause)
                          .Case("otherwise", CParser::OtherwiseClause)
                          .Case("default", owner == OMPD_metadirective ? CParser::OtherwiseClause
                                                                       : CParser::ClauseName)
                          .Default(CParser::ClauseName);
  take().type = type;
  hasDependence |= name == "depend" || name == "doacross";
  if (isAt(LeftParen))
    sortArguments(name, type);
}

void Sorter::sortArguments(llvm::StringRef clause, size_t clauseType) {
  // These allow words side by side, as in `map(always to: a)`. The grammar wants commas.
  const bool joinsWords = llvm::is_contained({"map", "if", "absent", "contains"}, clause);
  int depth = 0;
  do {
    depth += isAt(LeftParen) + isAt(LeftBrace) - isAt(RightParen) - isAt(RightBrace);
    ParserToken &token = take();
    const Token source = token.source;
    token.isOpenMPWord = !source.is(Identifier) ||
                         llvm::is_contained({"static", "auto", "default", "for"}, source.text);
    if (depth == 1 && source.isWord("iterator") && isAt(LeftParen))
      token.type = CParser::IteratorModifier;
    if (depth == 1 && joinsWords && source.is(Identifier) && isAt(Identifier) &&
        source.text != "sizeof")
      sorted.emplace_back(Token{.kind = Comma, .text = ",", .range = source.range});
    if (depth == 1 && source.is(clauseType == CParser::WhenClause ? Colon : LeftParen) &&
        (clauseType == CParser::WhenClause || clauseType == CParser::OtherwiseClause))
      sortDirective();
  } while (depth > 0 && !rest.empty() && !isAt(PragmaEnd));
}

bool beginsStatement(const Token &token, const TypedefScopes &typedefs) {
  if (!token.is(Identifier))
    return !token.is(RightBrace);
  return !typedefs.isTypeName(token.text) &&
         llvm::is_contained({Identifier, If, Switch, While, Do, For, Goto, Break, Continue, Return},
                            keyword(token.text).kind);
}

} // namespace

std::vector<ParserToken> sortDirectiveWords(llvm::ArrayRef<Token> line, const Token &following,
                                            const TypedefScopes &typedefs) {
  Sorter sorter(line);
  sorter.take();
  const omp::Directive kind = sorter.sortDirective();
  while (!sorter.rest.empty())
    sorter.take();

  const bool needsStatement = kind == OMPD_metadirective ? beginsStatement(following, typedefs)
                              : kind == OMPD_ordered     ? !sorter.hasDependence
                                                         : kind != OMPD_unknown && hasBody({kind});
  if (needsStatement)
    sorter.sorted.front().type = CParser::ConstructStart;
  return std::move(sorter.sorted);
}

} // namespace ompc
