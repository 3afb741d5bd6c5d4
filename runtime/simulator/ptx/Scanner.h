// Cuts PTX text into tokens, one at a time (PTX ISA, chapter 4).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ompc::simulator {

/// Thrown for PTX that is wrong, or that the simulator does not run.
struct Refusal {
  unsigned line;
  std::string reason;
};

struct Token {
  enum Kind { End, Name, Dotted, Number, String, Mark };
  Kind kind = End;
  std::string_view text;
  unsigned line = 1;
};

class Scanner {
public:
  explicit Scanner(std::string_view text) : rest(text) { take(); }

  const Token &peek() const { return next; }
  Token take();
  /// Takes the next token if it is spelled `text`.
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string_view expect(Token::Kind kind, std::string_view what);
  uint64_t expectInteger();

  [[noreturn]] void refuse(std::string reason) const {
    throw Refusal{next.line, std::move(reason)};
  }
  [[noreturn]] void expected(std::string_view what) const;

private:
  void skipBlanks();
  std::pair<Token::Kind, size_t> measure() const;

  std::string_view rest;
  unsigned line = 1;
  Token next;
};

} // namespace ompc::simulator
