// Cuts PTX text into tokens, one at a time (PTX ISA, chapter 4).
#include "simulator/ptx/Scanner.h"
#include "support/Format.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace ompc::simulator {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isInName(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

} // namespace

void Scanner::skipBlanks() {
  while (!rest.empty()) {
    size_t length = 1;
    if (rest.starts_with("//"))
      length = std::min(rest.find('\n'), rest.size());
    else if (rest.starts_with("/*"))
      length = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    else if (std::string_view(" \t\r\n").find(rest[0]) == rest.npos)
      return;
    line += std::ranges::count(rest.substr(0, length), '\n');
    rest.remove_prefix(length);
  }
}

std::pair<Token::Kind, size_t> Scanner::measure() const {
  if (rest.empty())
    return {Token::End, 0};
  auto at = [&](size_t i) { return i < rest.size() ? rest[i] : '\0'; };
  size_t end = 1;
  if (rest[0] == '"') {
    for (; at(end) != '"'; end += at(end) == '\\' ? 2 : 1)
      if (end >= rest.size() || rest[end] == '\n')
        throw Refusal{line, "this string has no end"};
    return {Token::String, end + 1};
  }
  if (isDigit(rest[0])) {
    bool decimal = isDigit(at(1)) || at(1) == '.' || at(1) == 'e';
    auto isExponentSign = [&] {
      return decimal && (at(end) == '-' || at(end) == '+') && (at(end - 1) | 0x20) == 'e';
    };
    while (isInName(at(end)) || at(end) == '.' || isExponentSign())
      end++;
    return {Token::Number, end};
  }
  bool dotted = rest[0] == '.';
  if (!dotted && rest[0] != '%' && !isInName(rest[0]))
    return {Token::Mark, 1};
  while (isInName(at(end)) || (dotted && at(end) == ':' && at(end + 1) == ':'))
    end += at(end) == ':' ? 2 : 1;
  return {dotted ? Token::Dotted : Token::Name, end};
}

Token Scanner::take() {
  skipBlanks();
  auto [kind, length] = measure();
  Token token{kind, rest.substr(0, length), line};
  rest.remove_prefix(length);
  return std::exchange(next, token);
}

bool Scanner::accept(std::string_view text) {
  if (next.text != text)
    return false;
  take();
  return true;
}

void Scanner::expect(std::string_view text) {
  if (!accept(text))
    expected(format("'{}'", text));
}

std::string_view Scanner::expect(Token::Kind kind, std::string_view what) {
  if (next.kind != kind)
    expected(what);
  return take().text;
}

uint64_t Scanner::expectInteger() {
  std::string_view digits = next.text;
  if (digits.ends_with('U'))
    digits.remove_suffix(1);
  int base = digits.starts_with('0') ? 8 : 10;
  if (base == 8 && digits.size() > 2 && !isDigit(digits[1])) {
    base = (digits[1] | 0x20) == 'x' ? 16 : (digits[1] | 0x20) == 'b' ? 2 : 0;
    digits.remove_prefix(2);
  }
  uint64_t value = 0;
  if (next.kind != Token::Number || base == 0 ||
      std::from_chars(digits.begin(), digits.end(), value, base) !=
          std::from_chars_result{digits.end(), {}})
    expected("an integer");
  take();
  return value;
}

void Scanner::expected(std::string_view what) const {
  if (next.kind == Token::End)
    refuse(format("expected {}, and the text ends", what));
  refuse(format("expected {}, and found '{}'", what, next.text.substr(0, 60)));
}

} // namespace ompc::simulator
