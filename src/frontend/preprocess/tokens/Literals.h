// Reads the values of number, character and string tokens (C11 6.4.4, 6.4.5), for #if and for the
// semantic analysis. A malformed token is reported, and Reported is thrown.
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/ArrayRef.h>

#include <variant>
#include <vector>

namespace ompc {

/// The type is the first that holds the value, by the table of C11 6.4.4.1.
struct IntegerLiteral {
  enum class Rank { Int, Long, LongLong };

  uint64_t value = 0;
  Rank rank = Rank::Int;
  bool isUnsigned = false;
  /// In #if, where every type has 64 bits, 0x80000000 is signed; only this or the top bit count.
  bool hasUnsignedSuffix = false;
  bool isImaginary = false;
};

/// The value's semantics give the type: IEEEsingle, IEEEdouble, x87DoubleExtended or IEEEquad.
struct FloatingLiteral {
  llvm::APFloat value;
  bool isImaginary = false;
};

using NumberLiteral = std::variant<IntegerLiteral, FloatingLiteral>;

/// By prefix: none, u8, u, U, L.
enum class Encoding { Plain, Utf8, Utf16, Utf32, Wide };

struct CharacterLiteral {
  Encoding encoding = Encoding::Plain;
  /// Already in the range of its type: '\xff' is -1.
  int64_t value = 0;
};

struct StringLiteral {
  Encoding encoding = Encoding::Plain;
  /// The code units, without the null that ends the array.
  std::vector<uint32_t> units;

  /// For the encodings whose units are bytes.
  std::string bytes() const { return {units.begin(), units.end()}; }
};

NumberLiteral decodeNumber(const Token &token, Diagnostics &diagnostics);
CharacterLiteral decodeCharacter(const Token &token, Diagnostics &diagnostics);
/// Joins adjacent string tokens.
StringLiteral decodeString(llvm::ArrayRef<Token> pieces, Diagnostics &diagnostics);

} // namespace ompc
