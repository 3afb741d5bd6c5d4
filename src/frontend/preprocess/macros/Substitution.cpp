// Parameters, `#`, `##` and __VA_OPT__.
#include "frontend/preprocess/macros/Substitution.h"

namespace ompc {

using llvm::ArrayRef, llvm::StringRef;
using enum TokenKind;

namespace {

/// An empty operand leaves a token with no text, so that `##` has something to paste.
bool isPlacemarker(const Token &token) { return token.text.empty(); }

void removePlacemarkers(std::vector<Token> &tokens) {
  for (size_t index = 0; index + 1 < tokens.size(); ++index)
    if (isPlacemarker(tokens[index]))
      tokens[index + 1].followsSpace |= tokens[index].followsSpace;
  std::erase_if(tokens, isPlacemarker);
}

class Substitution {
public:
  Substitution(const MacroCall &call, MacroExpander &expander)
      : call(call), body(call.macro.body), expander(expander),
        expandedArguments(call.arguments.size()),
        expansion(expander.sources.addExpansion({call.macro.name, call.range,
                                                 body.front().range.begin.offset,
                                                 body.back().range.end.offset})) {}

  std::vector<Token> run() {
    expander.countTokens(body.size(), call);
    result.reserve(body.size());
    appendBody(0, body.size());
    result.front().followsSpace = false;
    removePlacemarkers(result);
    return std::move(result);
  }

private:
  /// Tokens of the body belong to this expansion, while those of arguments keep their own place.
  Token inExpansion(Token token) const {
    token.range.begin.expansion = token.range.end.expansion = expansion;
    return token;
  }

  /// Expanded once and only if needed, since __COUNTER__ and errors would tell.
  ArrayRef<Token> expandedArgument(size_t parameter) {
    std::optional<std::vector<Token>> &expanded = expandedArguments[parameter];
    if (!expanded)
      expanded = expander.expandArgument(call.arguments[parameter], call);
    return *expanded;
  }

  void appendBody(size_t begin, size_t end) {
    for (size_t index = begin; index < end;) {
      if (body[index].is(HashHash)) {
        ++index;
        continue;
      }
      bool isRightOperand = index > begin && body[index - 1].is(HashHash);
      bool isLeftOperand = index + 1 < end && body[index + 1].is(HashHash);
      size_t operand = index, first = result.size();
      index = appendOperand(operand, isRightOperand || isLeftOperand);
      result[first].followsSpace = body[operand].followsSpace;
      if (!isRightOperand)
        continue;
      // GNU: `, ## __VA_ARGS__` pastes nothing, and loses its comma if there are no arguments.
      if (!isVariadicParameter(body[operand]) || !body[operand - 2].is(Comma))
        paste(first - 1, body[operand - 1]);
      else if (call.lacksVariadicArgument)
        result[first - 1].text = {};
    }
  }

  bool isVariadicParameter(const BodyToken &token) const {
    return call.macro.isVariadic && token.parameter == call.arguments.size() - 1;
  }

  /// Appends at least one token, and returns the index in the body after the operand.
  size_t appendOperand(size_t index, bool keepsArgumentAsWritten) {
    const BodyToken &token = body[index];
    size_t first = result.size(), next = index + 1;
    if (token.is(Hash) && call.macro.kind == Macro::Kind::Function) {
      next = appendOperand(index + 1, true);
      stringize(first, token.range.through(body[next - 1].range));
    } else if (token.parameter) {
      ArrayRef<Token> argument = keepsArgumentAsWritten ? ArrayRef(call.arguments[*token.parameter])
                                                        : expandedArgument(*token.parameter);
      expander.countTokens(argument.size(), call);
      llvm::append_range(result, argument);
    } else if (token.optionEnd) {
      if (!expandedArgument(call.arguments.size() - 1).empty())
        appendBody(index + 2, token.optionEnd);
      next = token.optionEnd + 1;
    } else {
      result.push_back(inExpansion(token));
    }
    if (result.size() == first)
      result.emplace_back();
    return next;
  }

  /// Turns the tokens from `first` on into one string.
  void stringize(size_t first, SourceRange range) {
    std::vector<Token> operand(result.begin() + first, result.end());
    removePlacemarkers(operand);
    std::string text = "\"";
    for (const Token &token : operand) {
      if (token.followsSpace && &token != &operand.front())
        text += ' ';
      bool isLiteral = token.text.find_first_of("\"'") != StringRef::npos;
      text += isLiteral ? StringRef(quoted(token.text)).drop_front().drop_back() : token.text;
      if (text.size() > limits::MacroMadeBytes)
        break; // Refused below.
    }
    // A lone backslash at the end would escape the closing quote.
    if ((text.size() - StringRef(text).rtrim('\\').size()) % 2 == 1)
      text.pop_back();
    result.resize(first);
    result.push_back(inExpansion(
        {.kind = String, .text = expander.saveMadeText(text + '"', call), .range = range}));
  }

  /// Joins the token at `index` with the next one.
  void paste(size_t index, const Token &pasteOperator) {
    Token &left = result[index], &right = result[index + 1];
    if (isPlacemarker(left)) {
      right.followsSpace = left.followsSpace;
      left = right;
    } else if (!isPlacemarker(right)) {
      StringRef text = expander.saveMadeText((left.text + right.text).str(), call);
      TokenKind kind = Scanner::kindOfWhole(text, expander.sources, expander.diagnostics);
      SourceRange range = inExpansion(pasteOperator).range;
      if (kind == Stray) {
        expander.diagnostics.error("invalid-paste"_id, range,
                                   "pasting '{0}' and '{1}' does not give one token", left.text,
                                   right.text);
        expander.diagnostics.muteLine(range.begin);
        return;
      }
      // The place of a pasted name is the macro's use, since no one spelling holds it.
      left = {.kind = kind, .followsSpace = left.followsSpace, .text = text, .range = call.range};
    }
    result.erase(result.begin() + index + 1);
  }

  const MacroCall &call;
  ArrayRef<BodyToken> body;
  MacroExpander &expander;
  std::vector<std::optional<std::vector<Token>>> expandedArguments;
  uint32_t expansion;
  std::vector<Token> result;
};

} // namespace

std::vector<Token> substitute(const MacroCall &call, MacroExpander &expander) {
  return call.macro.body.empty() ? std::vector<Token>() : Substitution(call, expander).run();
}

std::string spell(ArrayRef<Token> tokens) {
  std::string text;
  for (const Token &token : tokens) {
    if (token.followsSpace && !text.empty() && !token.text.empty())
      text += ' ';
    text += token.text;
  }
  return text;
}

std::string quoted(StringRef text) {
  std::string literal = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\' || c == '\n')
      literal += '\\';
    literal += c == '\n' ? 'n' : c;
  }
  return literal + '"';
}

} // namespace ompc
