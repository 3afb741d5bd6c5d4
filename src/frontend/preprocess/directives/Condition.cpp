// A precedence-climbing parser that computes as it reads, in intmax_t and uintmax_t.
#include "frontend/preprocess/directives/Condition.h"

#include "frontend/preprocess/tokens/Characters.h"
#include "frontend/preprocess/tokens/Literals.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

using llvm::APSInt, llvm::ArrayRef;
using enum TokenKind;

namespace {

constexpr unsigned Width = 64;

APSInt makeValue(uint64_t bits, bool isUnsigned = false) {
  return APSInt(llvm::APInt(Width, bits), isUnsigned);
}

/// The usual arithmetic conversions.
void balance(APSInt &left, APSInt &right) {
  bool isUnsigned = left.isUnsigned() || right.isUnsigned();
  left.setIsUnsigned(isUnsigned);
  right.setIsUnsigned(isUnsigned);
}

/// 0 for a token that is no binary operator.
unsigned precedence(TokenKind kind) {
  // clang-format off
  switch (kind) {
  case Star: case Slash: case Percent: return 10;
  case Plus: case Minus: return 9;
  case ShiftLeft: case ShiftRight: return 8;
  case Less: case Greater: case LessEqual: case GreaterEqual: return 7;
  case EqualEqual: case BangEqual: return 6;
  case Ampersand: return 5;
  case Caret: return 4;
  case Pipe: return 3;
  case AndAnd: return 2;
  case OrOr: return 1;
  default: return 0;
  }
  // clang-format on
}

APSInt compute(TokenKind operation, APSInt left, APSInt right) {
  if (operation != ShiftLeft && operation != ShiftRight)
    balance(left, right);
  // clang-format off
  switch (operation) {
  case Star: return left * right;
  case Slash: return left / right;
  case Percent: return left % right;
  case Plus: return left + right;
  case Minus: return left - right;
  case ShiftLeft: return left << unsigned(right.getLimitedValue(Width));
  case ShiftRight: return left >> unsigned(right.getLimitedValue(Width));
  case Less: return makeValue(left < right);
  case Greater: return makeValue(left > right);
  case LessEqual: return makeValue(left <= right);
  case GreaterEqual: return makeValue(left >= right);
  case EqualEqual: return makeValue(left == right);
  case BangEqual: return makeValue(left != right);
  case Ampersand: return left & right;
  case Caret: return left ^ right;
  case Pipe: return left | right;
  case AndAnd: return makeValue(!left.isZero() && !right.isZero());
  case OrOr: return makeValue(!left.isZero() || !right.isZero());
  default: llvm_unreachable("not a binary operator");
  }
  // clang-format on
}

class ConditionReader {
public:
  ConditionReader(ArrayRef<Token> line, const MacroTable &macros, FileStack &files,
                  Diagnostics &diagnostics)
      : rest(line), macros(macros), files(files), diagnostics(diagnostics) {}

  bool read() {
    APSInt value = expression();
    if (!rest.front().is(EndOfLine))
      throw expected(rest.front().is(Assign) ? "'=='" : "an operator");
    return !value.isZero();
  }

private:
  bool accept(TokenKind kind) {
    if (!rest.front().is(kind))
      return false;
    rest.consume_front();
    return true;
  }

  void expect(TokenKind kind) {
    if (!accept(kind))
      throw expected("'" + spelling(kind).str() + "'");
  }

  Reported expected(const std::string &what) {
    const Token &found = rest.front();
    if (found.is(Stray)) {
      reportStray(found, diagnostics);
      return {};
    }
    return diagnostics.error(
        "malformed-condition"_id, found.range, "expected {0} in the condition, but {1}", what,
        found.is(EndOfLine) ? "the line ends" : "found '" + found.text.str() + "'");
  }

  llvm::SaveAndRestore<unsigned> nest() {
    if (depth == limits::ConditionDepth)
      throw diagnostics.error("condition-nesting-limit"_id, rest.front().range,
                              "the condition is nested deeper than the limit of {0}",
                              limits::ConditionDepth);
    return {depth, depth + 1};
  }

  /// An operand that is not evaluated may divide by zero.
  llvm::SaveAndRestore<bool> evaluateOnlyIf(bool condition) {
    return {isEvaluated, isEvaluated && condition};
  }

  APSInt expression() {
    APSInt value = conditional();
    while (accept(Comma))
      value = conditional();
    return value;
  }

  APSInt conditional() {
    APSInt condition = binary(1);
    if (!accept(Question))
      return condition;
    auto nested = nest();
    bool isTrue = !condition.isZero();
    APSInt first, second;
    {
      auto evaluation = evaluateOnlyIf(isTrue);
      first = expression();
    }
    expect(Colon);
    auto evaluation = evaluateOnlyIf(!isTrue);
    second = conditional();
    balance(first, second);
    return isTrue ? first : second;
  }

  APSInt binary(unsigned lowestPrecedence) {
    APSInt left = unary();
    while (precedence(rest.front().kind) >= lowestPrecedence) {
      const Token &operation = rest.consume_front();
      auto evaluation = evaluateOnlyIf(!operation.is(left.isZero() ? AndAnd : OrOr));
      APSInt right = binary(precedence(operation.kind) + 1);
      if ((operation.is(Slash) || operation.is(Percent)) && right.isZero()) {
        if (isEvaluated)
          throw diagnostics.error("condition-divides-by-zero"_id, operation.range,
                                  "division by zero in the condition");
        ++right;
      }
      left = compute(operation.kind, left, right);
    }
    return left;
  }

  APSInt unary() {
    auto nested = nest();
    if (accept(Plus))
      return unary();
    if (accept(Minus))
      return -unary();
    if (accept(Tilde))
      return ~unary();
    if (accept(Bang))
      return makeValue(unary().isZero());
    if (accept(LeftParen)) {
      APSInt value = expression();
      expect(RightParen);
      return value;
    }

    const Token &token = rest.front();
    if (accept(Number))
      return number(token);
    if (accept(Character)) {
      auto [encoding, value] = decodeCharacter(token, diagnostics);
      return makeValue(value, encoding != Encoding::Plain && encoding != Encoding::Wide);
    }
    if (accept(Identifier))
      return makeValue(word(token));
    throw expected("a value");
  }

  APSInt number(const Token &token) {
    NumberLiteral literal = decodeNumber(token, diagnostics);
    auto *integer = std::get_if<IntegerLiteral>(&literal);
    if (!integer || integer->isImaginary)
      throw diagnostics.error("condition-not-integer"_id, token.range,
                              "the preprocessor computes only with integers, not with '{0}'",
                              token.text);
    return makeValue(integer->value, integer->hasUnsignedSuffix || integer->value > INT64_MAX);
  }

  /// A word that is left after expansion is an operator, or counts as 0.
  bool word(const Token &token) {
    if (token.text == "defined")
      return defined();
    if (token.text == "__has_include" || token.text == "__has_include_next") {
      expect(LeftParen);
      HeaderRequest request = readHeaderName(rest, diagnostics);
      request.isNext = token.text.ends_with("_next");
      expect(RightParen);
      return files.canInclude(request);
    }
    if (rest.front().is(LeftParen))
      throw diagnostics.error("call-in-condition"_id, token.range,
                              "'{0}' is not a function-like macro, so the preprocessor cannot "
                              "evaluate it",
                              token.text);
    return token.text == "true";
  }

  bool defined() {
    bool isParenthesized = accept(LeftParen);
    const Token &name = rest.front();
    if (!accept(Identifier))
      throw expected("the name of a macro after 'defined'");
    if (isParenthesized)
      expect(RightParen);
    return macros.find(name.text) != nullptr;
  }

  ArrayRef<Token> rest;
  const MacroTable &macros;
  FileStack &files;
  Diagnostics &diagnostics;
  unsigned depth = 0;
  bool isEvaluated = true;
};

} // namespace

bool evaluateCondition(ArrayRef<Token> line, const MacroTable &macros, FileStack &files,
                       Diagnostics &diagnostics) {
  return ConditionReader(line, macros, files, diagnostics).read();
}

} // namespace ompc
