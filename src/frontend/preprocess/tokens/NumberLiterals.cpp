// Integer and floating constants (C11 6.4.4.1, 6.4.4.2), with C23's and GNU's additions.
#include "frontend/preprocess/tokens/Literals.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Error.h>

namespace ompc {

using llvm::APFloat, llvm::StringRef;

namespace {

class NumberReader {
public:
  NumberReader(const Token &token, Diagnostics &diagnostics)
      : token(token), diagnostics(diagnostics), rest(token.text) {}

  NumberLiteral read() {
    if (rest.size() > 2 && rest.consume_front_insensitive("0x"))
      radix = 16;
    else if (rest.size() > 2 && rest.consume_front_insensitive("0b"))
      radix = 2;

    std::string mantissa = readDigits(radix == 16);
    bool hasPoint = radix != 2 && rest.consume_front(".");
    if (hasPoint)
      mantissa += '.' + readDigits(radix == 16);
    if (mantissa.empty() || mantissa == ".")
      throw malformed("it has no digits");

    std::string exponent = readExponent();
    if (!hasPoint && exponent.empty())
      return readInteger(mantissa);
    if (radix == 16 && exponent.empty())
      throw malformed("a hexadecimal floating constant needs an exponent, such as 'p0'");
    return readFloating((radix == 16 ? "0x" : "") + mantissa + exponent);
  }

private:
  Reported malformed(const std::string &reason) {
    return diagnostics.error("malformed-number"_id, token.range, "'{0}' is not a number: {1}",
                             token.text, reason);
  }

  Reported invalidSuffix(const char *kind) {
    return diagnostics.error("invalid-suffix"_id, token.range,
                             "invalid suffix '{0}' on {1} constant", rest, kind);
  }

  /// Leaves out the separators, each of which stands between two digits.
  std::string readDigits(bool isHexadecimal) {
    auto isDigit = isHexadecimal ? llvm::isHexDigit : llvm::isDigit;
    std::string digits;
    while (true) {
      StringRef run = rest.take_while(isDigit);
      digits += run;
      rest = rest.drop_front(run.size());
      if (run.empty() || rest.size() < 2 || rest[0] != '\'' || !isDigit(rest[1]))
        return digits;
      rest = rest.drop_front();
    }
  }

  std::string readExponent() {
    std::string exponent = radix == 16 ? "p" : "e";
    if (radix == 2 || !rest.consume_front_insensitive(exponent))
      return {};
    if (rest.consume_front("-"))
      exponent += '-';
    else
      rest.consume_front("+");
    std::string digits = readDigits(false);
    if (digits.empty())
      throw malformed("its exponent has no digits");
    return exponent + digits;
  }

  /// GNU's `i` or `j` stands before or after the rest of the suffix.
  static bool takeImaginary(StringRef &suffix) {
    return suffix.consume_front_insensitive("i") || suffix.consume_front_insensitive("j") ||
           suffix.consume_back_insensitive("i") || suffix.consume_back_insensitive("j");
  }

  IntegerLiteral readInteger(StringRef digits) {
    using enum IntegerLiteral::Rank;
    IntegerLiteral literal;
    StringRef suffix = rest;
    literal.isImaginary = takeImaginary(suffix);
    literal.hasUnsignedSuffix =
        suffix.consume_front_insensitive("u") || suffix.consume_back_insensitive("u");
    if (suffix == "ll" || suffix == "LL")
      literal.rank = LongLong;
    else if (suffix.equals_insensitive("l"))
      literal.rank = Long;
    else if (!suffix.empty())
      throw invalidSuffix("an integer");

    if (radix == 10 && digits.starts_with('0'))
      radix = 8;
    for (char digit : digits)
      if (llvm::hexDigitValue(digit) >= radix)
        throw malformed(llvm::formatv("'{0}' is no {1}", digit,
                                      radix == 2 ? "binary digit"
                                                 : "octal digit, and a leading 0 means octal"));
    if (digits.getAsInteger(radix, literal.value))
      throw diagnostics.error("integer-too-large"_id, token.range,
                              "integer constant is too large for any integer type");
    chooseType(literal);
    return literal;
  }

  void chooseType(IntegerLiteral &literal) {
    using enum IntegerLiteral::Rank;
    bool mayBeUnsigned = literal.hasUnsignedSuffix || radix != 10;
    if (literal.rank == Int && literal.value > (mayBeUnsigned ? UINT32_MAX : INT32_MAX))
      literal.rank = Long;
    uint64_t largestSigned = literal.rank == Int ? INT32_MAX : INT64_MAX;
    literal.isUnsigned = literal.hasUnsignedSuffix || literal.value > largestSigned;
    if (literal.isUnsigned && !mayBeUnsigned)
      diagnostics.warn("implicitly-unsigned-literal"_id, token.range,
                       "integer constant is too large for a signed type, so it is unsigned");
  }

  FloatingLiteral readFloating(StringRef number) {
    StringRef suffix = rest;
    bool isImaginary = takeImaginary(suffix);
    const auto *semantics = llvm::StringSwitch<const llvm::fltSemantics *>(suffix)
                                .CasesLower({"", "d", "f64", "f32x"}, &APFloat::IEEEdouble())
                                .CasesLower({"f", "f32"}, &APFloat::IEEEsingle())
                                .CasesLower({"l", "f64x"}, &APFloat::x87DoubleExtended())
                                .CasesLower({"q", "f128"}, &APFloat::IEEEquad())
                                .Default(nullptr);
    if (!semantics)
      throw invalidSuffix("a floating");
    if (number.size() > limits::FloatingConstantLength)
      throw diagnostics.error("constant-too-long"_id, token.range,
                              "floating constant is longer than the limit of {0} characters",
                              limits::FloatingConstantLength);

    APFloat value(*semantics);
    auto status = llvm::cantFail(value.convertFromString(number, APFloat::rmNearestTiesToEven));
    if (value.isInfinity() || (value.isZero() && (status & APFloat::opUnderflow)))
      diagnostics.warn("literal-range"_id, token.range,
                       "floating constant is out of the range of its type, and becomes {0}",
                       value.isZero() ? "zero" : "infinity");
    return {value, isImaginary};
  }

  const Token &token;
  Diagnostics &diagnostics;
  StringRef rest;
  unsigned radix = 10;
};

} // namespace

NumberLiteral decodeNumber(const Token &token, Diagnostics &diagnostics) {
  return NumberReader(token, diagnostics).read();
}

} // namespace ompc
