// Mutations of whole words, clauses and lines. libFuzzer's own change bytes, which seldom leaves a
// program that gets past the parser.
#include <llvm/ADT/StringExtras.h>

#include <random>

extern "C" size_t LLVMFuzzerMutate(char *data, size_t size, size_t capacity);

namespace {

using llvm::StringRef;

enum class Piece { Word, Call, Line };

bool isWordCharacter(char character) { return llvm::isAlnum(character) || character == '_'; }

/// How far the parentheses at the start of `text` reach, if there are any.
size_t lengthOfGroup(StringRef text) {
  size_t length = 0;
  for (int depth = 0; length < text.size() && (depth > 0 || text[length] == '('); ++length)
    depth += (text[length] == '(') - (text[length] == ')');
  return length;
}

StringRef pick(Piece piece, StringRef text, std::minstd_rand &random) {
  size_t begin = random() % (text.size() + 1);
  if (piece == Piece::Line) {
    begin = text.rfind('\n', begin) + 1;
    return text.slice(begin, std::min(text.find('\n', begin), text.size()) + 1);
  }
  begin = std::min(text.find_if(isWordCharacter, begin), text.size());
  while (begin > 0 && isWordCharacter(text[begin - 1]))
    --begin;
  size_t length = text.drop_front(begin).take_while(isWordCharacter).size();
  if (piece == Piece::Call)
    length += lengthOfGroup(text.drop_front(begin + length));
  return text.substr(begin, length);
}

/// Removes a piece of `text`, or puts a piece of `donor` before it or in its place.
size_t graft(StringRef text, StringRef donor, char *out, size_t capacity, unsigned seed) {
  std::minstd_rand random(seed);
  const auto piece = Piece(random() % 3);
  const StringRef old = pick(piece, text, random);
  std::string fresh = random() % 6 == 0 ? "" : pick(piece, donor, random).str();
  if (random() % 3 == 0)
    fresh += " " + old.str();
  const std::string result =
      std::string(text.begin(), old.begin()) + fresh + std::string(old.end(), text.end());
  return result.copy(out, capacity);
}

} // namespace

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t capacity, unsigned seed) {
  if (seed % 3 == 0)
    return LLVMFuzzerMutate(data, size, capacity);
  return graft({data, size}, {data, size}, data, capacity, seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const char *text, size_t size, const char *donor,
                                            size_t donorSize, char *out, size_t capacity,
                                            unsigned seed) {
  return graft({text, size}, {donor, donorSize}, out, capacity, seed);
}
