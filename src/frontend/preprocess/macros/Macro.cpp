// Reads and checks `#define`, and keeps the definitions.
#include "frontend/preprocess/macros/Macro.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

using llvm::ArrayRef, llvm::StringRef;
using enum TokenKind;

namespace {

class DefinitionReader {
public:
  DefinitionReader(ArrayRef<Token> line, Diagnostics &diagnostics)
      : rest(line), diagnostics(diagnostics) {}

  Macro read() {
    const Token &name = rest.consume_front();
    checkMacroName(name, diagnostics);
    macro.name = name.text;
    macro.range = name.range;
    if (!rest.front().followsSpace && accept(LeftParen))
      readParameters();
    readBody();
    return std::move(macro);
  }

private:
  bool accept(TokenKind kind) {
    if (!rest.front().is(kind))
      return false;
    rest.consume_front();
    return true;
  }

  Reported expected(const char *what) {
    return diagnostics.error("macro-parameter-list"_id, rest.front().range,
                             "expected {0} in the parameters of macro '{1}'", what, macro.name);
  }

  void readParameters() {
    macro.kind = Macro::Kind::Function;
    if (accept(RightParen))
      return;
    do {
      const Token &name = rest.front();
      bool isNamed = accept(Identifier);
      macro.isVariadic = accept(Ellipsis);
      if (!isNamed && !macro.isVariadic)
        throw expected("a name");
      macro.parameters.push_back(isNamed ? name.text : "__VA_ARGS__");
      if (!indices.try_emplace(macro.parameters.back(), indices.size()).second)
        throw diagnostics.error("duplicate-macro-parameter"_id, name.range,
                                "macro '{0}' has two parameters named '{1}'", macro.name,
                                macro.parameters.back());
    } while (!macro.isVariadic && accept(Comma));
    if (!accept(RightParen))
      throw expected(macro.isVariadic ? "')' after '...'" : "',' or ')'");
  }

  void readBody() {
    std::vector<BodyToken> &body = macro.body;
    body.reserve(rest.size() - 1);
    for (const Token &token : rest.drop_back()) {
      body.push_back({token});
      if (auto index = indices.find(token.text); index != indices.end())
        body.back().parameter = index->second;
      else if (token.isWord("__VA_ARGS__") || (token.isWord("__VA_OPT__") && !macro.isVariadic))
        diagnostics.warn("variadic-macro-name"_id, token.range,
                         "'{0}' has a meaning only in a macro whose last parameter is '...'",
                         token.text);
    }
    checkPastes(body);
    for (size_t index = 0; index < body.size(); ++index)
      if (macro.isVariadic && body[index].isWord("__VA_OPT__"))
        body[index].optionEnd = findOptionEnd(index);
    if (macro.kind == Macro::Kind::Function)
      checkStringizing();
  }

  /// C11 6.10.3.3p1.
  void checkPastes(ArrayRef<BodyToken> tokens) {
    if (tokens.empty())
      return;
    for (const BodyToken *end : {&tokens.front(), &tokens.back()})
      if (end->is(HashHash))
        throw diagnostics.error("paste-at-end"_id, end->range, "'##' needs a token on each side");
  }

  /// C11 6.10.3.2p1.
  void checkStringizing() {
    ArrayRef<BodyToken> body = macro.body;
    for (size_t next = 1; next <= body.size(); ++next)
      if (body[next - 1].is(Hash) &&
          (next == body.size() || (!body[next].parameter && !body[next].optionEnd)))
        throw diagnostics
            .error("stringize-non-parameter"_id, body[next - 1].range,
                   "'#' must be followed by a parameter of macro '{0}'", macro.name)
            .note({}, "a macro cannot hold a directive, but it can hold _Pragma(\"...\")");
  }

  /// C23 6.10.5.1.
  size_t findOptionEnd(size_t option) {
    ArrayRef<BodyToken> body = macro.body;
    int depth = 0;
    for (size_t index = option + 1; index < body.size(); ++index) {
      if (!body[option + 1].is(LeftParen) || body[index].isWord("__VA_OPT__"))
        break;
      depth += body[index].is(LeftParen) - body[index].is(RightParen);
      if (depth == 0) {
        checkPastes(body.slice(option + 2, index - option - 2));
        return index;
      }
    }
    throw diagnostics.error("malformed-va-opt"_id, body[option].range,
                            "'__VA_OPT__' needs parentheses, with no other '__VA_OPT__' in them");
  }

  ArrayRef<Token> rest;
  Diagnostics &diagnostics;
  Macro macro;
  llvm::SmallDenseMap<StringRef, unsigned> indices;
};

} // namespace

void checkMacroName(const Token &name, Diagnostics &diagnostics) {
  if (name.is(EndOfLine))
    throw diagnostics.error("macro-name"_id, name.range, "expected the name of a macro");
  if (!name.is(Identifier) || name.text == "defined")
    throw diagnostics.error("macro-name"_id, name.range, "'{0}' cannot be the name of a macro",
                            name.text);
}

Macro parseMacro(ArrayRef<Token> line, Diagnostics &diagnostics) {
  return DefinitionReader(line, diagnostics).read();
}

std::string Macro::definition() const {
  std::string text = name.str();
  if (kind == Kind::Function) {
    text += '(' + llvm::join(parameters, ",");
    if (isVariadic && parameters.back() == "__VA_ARGS__")
      text.resize(text.size() - parameters.back().size());
    text += isVariadic ? "...)" : ")";
  }
  text += ' ';
  for (const BodyToken &token : body) {
    if (token.followsSpace && &token != &body.front())
      text += ' ';
    text += token.text;
  }
  return text;
}

MacroTable::MacroTable(Diagnostics &diagnostics) : diagnostics(diagnostics) {
  for (StringRef name :
       {"__FILE__", "__FILE_NAME__", "__LINE__", "__COUNTER__", "__INCLUDE_LEVEL__"})
    define({name, Macro::Kind::Dynamic});
  for (StringRef name : {"__has_attribute", "__has_c_attribute", "__has_declspec_attribute",
                         "__has_builtin", "__has_feature", "__has_extension", "__has_warning",
                         "__is_identifier", "__building_module"})
    define({name, Macro::Kind::Query, {}, {"name"}});
  for (StringRef name : {"_Pragma", "__has_include", "__has_include_next"})
    define({name, Macro::Kind::Operator});
}

void MacroTable::define(Macro macro) {
  const Macro *earlier = find(macro.name);
  if (earlier && earlier->isBuiltin())
    diagnostics.warn("builtin-macro-redefined"_id, macro.range, "redefining built-in macro '{0}'",
                     macro.name);
  else if (earlier && earlier->definition() != macro.definition())
    diagnostics.warn("macro-redefined"_id, macro.range, "macro '{0}' is redefined", macro.name)
        .note(earlier->range, "the previous definition is here");
  Macro &kept = definitions.emplace_back(std::move(macro));
  inForce[kept.name] = &kept;
}

void MacroTable::pop(StringRef name) {
  std::vector<Macro *> &stack = pushed[name];
  if (stack.empty())
    return;
  undefine(name);
  if (Macro *restored = stack.back())
    inForce[restored->name] = restored;
  stack.pop_back();
}

std::vector<const Macro *> MacroTable::all() const {
  std::vector<const Macro *> macros;
  for (const Macro &macro : definitions)
    if (!macro.isBuiltin() && find(macro.name) == &macro)
      macros.push_back(&macro);
  return macros;
}

} // namespace ompc
