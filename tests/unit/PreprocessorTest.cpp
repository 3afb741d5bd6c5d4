// The preprocessor, from text to tokens and back.
#include "frontend/preprocess/Preprocessor.h"
#include "frontend/preprocess/tokens/Literals.h"

#include <doctest/doctest.h>
#include <llvm/ADT/StringExtras.h>

using namespace ompc;
using namespace std::string_literals;

namespace {

struct Result {
  std::string text, messages;
};

template <class Consumer>
Result run(const std::string &source, const PreprocessorOptions &options, Consumer consume) {
  Result result;
  llvm::raw_string_ostream text(result.text), messages(result.messages);
  SourceManager sources;
  Diagnostics diagnostics(sources, messages);
  try {
    Preprocessor preprocessor(llvm::MemoryBuffer::getMemBuffer(source, "test.c"), options, sources,
                              diagnostics);
    consume(preprocessor, sources, text);
  } catch (Fatal) {
    text << "<fatal>";
  }
  return result;
}

/// The tokens with a space between them, and a pragma in brackets.
Result preprocess(const std::string &source, const PreprocessorOptions &options = {}) {
  return run(source, options, [](Preprocessor &tokens, SourceManager &, llvm::raw_ostream &out) {
    llvm::ListSeparator space(" ");
    for (Token token; !(token = tokens.next()).is(TokenKind::EndOfFile);) {
      bool opens = token.is(TokenKind::PragmaOmp) || token.is(TokenKind::PragmaPack);
      out << space << (opens ? "[" : "") << (token.is(TokenKind::PragmaEnd) ? "]" : token.text);
    }
  });
}

std::string tokens(const std::string &source, const PreprocessorOptions &options = {}) {
  Result result = preprocess(source, options);
  CHECK(result.messages == "");
  return result.text;
}

bool refuses(const std::string &source, llvm::StringRef id) {
  Result result = preprocess(source);
  return result.text.ends_with("<fatal>") && llvm::StringRef(result.messages).contains(id);
}

bool holds(const std::string &condition) {
  return tokens("#if " + condition + "\nyes\n#endif") == "yes";
}

template <class Decoder> auto decode(llvm::StringRef text, Decoder decoder) {
  SourceManager sources;
  Diagnostics diagnostics(sources, llvm::nulls());
  return decoder(Token{.text = text}, diagnostics);
}

} // namespace

TEST_CASE("the scanner takes the longest token") {
  CHECK(tokens("a+++++b<<=c...d..e") == "a ++ ++ + b <<= c ... d . . e");
  CHECK(tokens("1e+3+0x1p-2-1'000.f") == "1e+3 + 0x1p-2 - 1'000.f");
  CHECK(tokens(R"(u8"a\"b"L'\''u8x)") == R"(u8"a\"b" L'\'' u8x)");
  CHECK(tokens("%:define A(x) x%:%:1\nA(a)") == "a1");
  CHECK(tokens("a/**/b/*/*/c//d\\\ne\nf") == "a b c f");
}

TEST_CASE("files are read as people save them") {
  CHECK(tokens("\xEF\xBB\xBF#define A 1 \\ \t\r\n + 2\r\nA") == "1 + 2");
  CHECK(tokens("#define A 1\rA\r") == "1");
  CHECK(tokens("in\\\nt +\\\n= \"a\\\nb\"") == "int += \"ab\"");
  CHECK(tokens("#define größe 1\ngr\\u00f6ße") == "1");
  CHECK(tokens("/* \xE9 */ \"\xE9\"") == "\"\xE9\"");
  CHECK(refuses("\xFF\xFEi\0n\0t\0"s, "utf16-source"));
  CHECK(refuses("i\0n\0t\0"s, "utf16-source"));
  CHECK(refuses("int a;\0"s, "null-character"));
}

TEST_CASE("trigraphs count only in strict modes") {
  CHECK(tokens("?\?(") == "? ? (");
  CHECK(tokens("?\?(", {.isStrict = true}) == "[");
}

TEST_CASE("a macro is not replaced inside itself") {
  CHECK(tokens("#define z z[0]\n#define f(a) a\nf(f(z))") == "z [ 0 ]");
  CHECK(tokens("#define a b\n#define b a\na b") == "a b");
  CHECK(tokens("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)") == "2 * 9 * g");
  CHECK(tokens("#define f(a) a\nf + f\n(1)") == "f + 1");
}

TEST_CASE("stringizing and pasting") {
  CHECK(tokens("#define s(x) #x\ns( a  \"\\n\"\n'\"'+b ) s()") == R"("a \"\\n\" '\"'+b" "")");
  CHECK(tokens("#define t(x,y,z) x##y##z\nt(1,2,3) t(,4,5) t(6,,7) t(,,)") == "123 45 67");
  CHECK(tokens("#define A 1\n#define A1 2\n#define g(x) x##1 x\ng(A)") == "2 1");
}

TEST_CASE("variadic macros") {
  CHECK(tokens("#define E\n#define f(...) 0 __VA_OPT__(,) __VA_ARGS__\nf() f(E) f(a,b)") ==
        "0 0 0 , a , b");
  CHECK(tokens("#define f(x, ...) __VA_OPT__(a x##x)##b\nf(, 1)") == "a b");
  CHECK(tokens("#define f(x, rest...) (x, ## rest)\nf(1) f(1,) f(1,2)") ==
        "( 1 ) ( 1 , ) ( 1 , 2 )");
}

TEST_CASE("conditions compute in the widest types") {
  CHECK(holds("-1 > 0u && (1 ? -1 : 0u) > 0 && 0x80000000 > -1"));
  CHECK(holds("-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 1 << 62 > 0"));
  CHECK(holds("2 + 3 * 4 == 14 && (1 | 2 ^ 3 & 4) == 3 && '\\377' < 0"));
  CHECK(holds("(1 || 1 / 0) && !(0 && 1 / 0) && (0 ? 1 / 0 : 1)"));
  CHECK(holds("defined __ompc__ && !defined(ABSENT) && ABSENT == 0 && _OPENMP == 202111"));
  CHECK(holds("__has_include(<stdio.h>) && !__has_include(\"absent.h\")"));
  CHECK(holds("__has_attribute(__packed__) && !__has_builtin(__builtin_absent)"));
  CHECK_FALSE(holds("1 - 1"));
  CHECK(tokens("#if 0\n#if 1\na\n#else\nb\n#endif\n#elifndef X\nc\n#elif 1/0\nd\n#endif") == "c");
}

TEST_CASE("OpenMP pragmas arrive expanded, wherever they were written") {
  std::string source = "#define N 2\n#define DO(x) _Pragma(#x)\n#define SAME(x) x\n"
                       "#pragma omp a(N)\nDO(omp b(N)) SAME(\n#pragma omp c, d\ne)";
  CHECK(tokens(source) == "[omp a ( 2 ) ] [omp b ( 2 ) ] [omp c , d ] e");
  CHECK(tokens(source, {.openMP = false}) == "e");
  CHECK(tokens("_Pragma(\"pack(1)\")") == "[pack ( 1 ) ]");
}

TEST_CASE("options and built-in macros") {
  CHECK(tokens("A B(2) C", {.macros = {{"A"}, {"B(x)=x=x"}, {"C=3"}, {"C", true}}}) == "1 2 = 2 C");
  CHECK(tokens("__COUNTER__ __COUNTER__ __LINE__\n#line 7 \"a/b.c\"\n__LINE__ __FILE__") ==
        "0 1 1 7 \"a/b.c\"");
  CHECK(
      tokens("#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA") ==
      "A 1");
}

TEST_CASE("limits") {
  std::string conditionals;
  for (unsigned depth = 0; depth <= limits::ConditionalDepth; ++depth)
    conditionals += "#if 1\n";
  CHECK(refuses(conditionals, "conditional-nesting-limit"));
  CHECK(refuses(std::string(limits::FileSize + 1, ' '), "source-size-limit"));
}

TEST_CASE("-E keeps lines in step and tokens apart") {
  Result result = run("#define P +\n\n  +P a _Pragma(\"other x\") b\n", {.keepsEverything = true},
                      [](Preprocessor &preprocessor, SourceManager &, llvm::raw_ostream &out) {
                        preprocessor.printText(out, true);
                      });
  CHECK(result.text == "# 1 \"test.c\"\n\n\n  + + a\n"
                       "# 3 \"test.c\"\n  #pragma other x\n# 3 \"test.c\"\n  b\n");
}

TEST_CASE("a range is quoted as the user wrote it") {
  auto quote = [](const std::string &source, size_t first, size_t last) {
    auto consume = [&](Preprocessor &preprocessor, SourceManager &sources, llvm::raw_ostream &out) {
      std::vector<Token> all;
      while (all.size() <= last)
        all.push_back(preprocessor.next());
      out << sources.text(all[first].range.through(all[last].range));
    };
    return run(source, {}, consume).text;
  };
  CHECK(quote("#define N 100\na[N]", 2, 2) == "N");
  CHECK(quote("#define N 100\nN + \\\n  N", 0, 2) == "N + N");
  CHECK(quote("#define BODY a[i] = 0;\nBODY", 0, 3) == "a[i]");
  CHECK(quote("#define TWICE(x) x * 2\nTWICE(y)", 0, 2) == "TWICE(y)");
}

TEST_CASE("an integer constant has the first type that holds it") {
  using enum IntegerLiteral::Rank;
  auto is = [](llvm::StringRef text, uint64_t value, IntegerLiteral::Rank rank, bool isUnsigned) {
    auto literal = std::get<IntegerLiteral>(decode(text, decodeNumber));
    return literal.value == value && literal.rank == rank && literal.isUnsigned == isUnsigned;
  };
  CHECK(is("2147483647", INT32_MAX, Int, false));
  CHECK(is("2'147'483'648", 1ul << 31, Long, false));
  CHECK(is("0x80000000", 1ul << 31, Int, true));
  CHECK(is("0xFFFFFFFFFFFFFFFF", UINT64_MAX, Long, true));
  CHECK(is("0b101LLu", 5, LongLong, true));
  CHECK(is("017l", 15, Long, false));
}

TEST_CASE("floating, character and string constants") {
  auto floating = [](llvm::StringRef text) {
    return std::get<FloatingLiteral>(decode(text, decodeNumber));
  };
  CHECK(floating("0x1.8p-1").value.convertToDouble() == 0.75);
  CHECK(floating("09.1e1f").value.convertToFloat() == 91.0f);
  CHECK(floating("1.0iF").isImaginary);
  CHECK(decode("'\\xff'", decodeCharacter).value == -1);
  CHECK(decode("u'\\xffff'", decodeCharacter).value == 0xFFFF);
  CHECK(decode("L'é'", decodeCharacter).value == 0xE9);
  CHECK(decode(R"("\1011\u00e9\e")", decodeString).bytes() == "A1é\33");
  CHECK(decode("u\"😀\"", decodeString).units == std::vector<uint32_t>{0xD83D, 0xDE00});
}
