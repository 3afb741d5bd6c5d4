// Positions, the look of diagnostics, and the options that govern them.
#include "frontend/source/Diagnostics.h"
#include "frontend/source/Snippet.h"
#include "frontend/source/SourceManager.h"

#include <doctest/doctest.h>

using namespace ompc;

namespace {

struct Fixture {
  SourceManager sources;
  std::string shown;
  llvm::raw_string_ostream out{shown};
  Diagnostics diagnostics{sources, out};
  const SourceFile &file = sources.addFile("a.c", "#define M bad\r\nint x = M;\n");

  SourceRange find(llvm::StringRef text) const {
    uint32_t offset = file.start + file.text.rfind(text);
    return {{offset}, {uint32_t(offset + text.size())}};
  }
};

} // namespace

TEST_CASE_FIXTURE(Fixture, "an error in a macro is shown at its use, then in its body") {
  SourceRange body = find("bad");
  body.begin.expansion = body.end.expansion = sources.addExpansion({"M", find("M")});
  diagnostics.error("example"_id, body, "no {0}", "good").note({}, "advice");
  CHECK(shown == "a.c:2:9: error: no good [example]\n"
                 "    2 | int x = M;\n"
                 "      |         ^\n"
                 "a.c:1:11: note: expanded from macro 'M'\n"
                 "    1 | #define M bad\n"
                 "      |           ^~~\n"
                 "note: advice\n");
}

TEST_CASE_FIXTURE(Fixture, "a header's diagnostic names the include; a system header's is silent") {
  SourceLocation include = find("int").begin;
  diagnostics.warn("example"_id, {{sources.addFile("s.h", "y", include, true).start}}, "hidden");
  diagnostics.warn("example"_id, {{sources.addFile("b.h", "y", include).start}}, "odd");
  CHECK(shown.starts_with("In file included from a.c:2:\nb.h:1:1: warning: odd [-Wexample]\n"));
}

TEST_CASE_FIXTURE(Fixture, "options choose which warnings show, and which are errors") {
  diagnostics.options.isEnabled["off"] = false;
  diagnostics.warn("off"_id, {}, "a").note({}, "b");
  diagnostics.advise("quiet"_id, {}, "c");
  CHECK(shown == "");

  diagnostics.options.allWarnings = diagnostics.options.warningsAreErrors = true;
  diagnostics.advise("quiet"_id, {}, "c");
  diagnostics.advise("quiet"_id, {}, "c");
  CHECK(shown == "ompc: error: c [-Werror,-Wquiet]\n");
  CHECK(diagnostics.hasErrors());
}

TEST_CASE_FIXTURE(Fixture, "too many errors end the compilation") {
  diagnostics.options.errorLimit = 1;
  diagnostics.error("example"_id, {}, "first");
  CHECK_THROWS_AS(diagnostics.error("example"_id, {}, "second"), Fatal);
}

TEST_CASE("the caret stands under its character") {
  CHECK(drawSnippet("\tab", 1, 3).marks == "        ^~");
  CHECK(drawSnippet("é漢 x", 6, 7).marks == "    ^");
  CHECK(drawSnippet("\xE9\33x", 2, 3).text == "<E9><U+001B>x");
  CHECK(drawSnippet("ab", 2, 2).marks == "  ^");

  Snippet cropped = drawSnippet(std::string(1000, 'a') + "X" + std::string(1000, 'a'), 1000, 1001);
  CHECK(cropped.text.size() < 200);
  CHECK(cropped.text.find('X') == cropped.marks.find('^'));
}

TEST_CASE("a suggestion is made only if it is close") {
  CHECK(didYouMean("paralel", {"partial", "parallel"}) == "; did you mean 'parallel'?");
  CHECK(didYouMean("mpa", {"map"}) == "; did you mean 'map'?");
  CHECK(didYouMean("n", {"m", "N"}) == "; did you mean 'N'?");
  CHECK(didYouMean("i", {"j"}) == "");
  CHECK(didYouMean("banana", {"private"}) == "");
}
