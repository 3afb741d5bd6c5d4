// The places where C's syntax depends on its declarations, and the flattening of initializers.
#include "ParsedUnit.h"

#include "frontend/ast/Constant.h"

#include <llvm/ADT/StringExtras.h>

using namespace ompc;

namespace {

/// Whether `T * x;` is a declaration at the end of a function that begins with `head`.
bool isDeclarationAfter(const std::string &head) {
  ParsedUnit unit("typedef int T; int x;" + head + " T * x; }");
  return isa<DeclarationStmt>(unit.last<FunctionDecl>().body->items.back());
}

/// "offset=value" for each element.
std::string elementsOf(const std::string &declaration) {
  ParsedUnit unit(declaration + ";");
  std::vector<std::string> words;
  for (const auto &element : cast<InitListExpr>(unit.last().initializer)->elements)
    words.push_back(llvm::formatv("{0}={1}", element.offset, *evaluateInteger(*element.value)));
  return llvm::join(words, " ");
}

} // namespace

TEST_CASE("a typedef name is hidden exactly within the scope of another declaration") {
  CHECK(isDeclarationAfter("void f(void) {"));
  CHECK(isDeclarationAfter("void f(void) { { int T; }"));
  CHECK(isDeclarationAfter("void f(void) { for (int T;;) if (T) ;"));
  CHECK(isDeclarationAfter("void f(void) { struct { int T; } s; T:"));
  CHECK(isDeclarationAfter("void f(int (T)) {"));
  CHECK(isDeclarationAfter("void (*f(void))(int T) {"));
  CHECK_FALSE(isDeclarationAfter("void f(int T) {"));
  CHECK_FALSE(isDeclarationAfter("void (*f(int T))(void) {"));
  CHECK_FALSE(isDeclarationAfter("void f(void) { T T = sizeof T;"));
  CHECK_FALSE(isDeclarationAfter("void f(void) { enum { T };"));
}

TEST_CASE("C23's keywords give way to a program's own names") {
  CHECK(ParsedUnit("bool x = true;").last().type->isBool());
  CHECK(ParsedUnit("typedef enum { false, true } bool; bool x = true;").last().type->size() == 4);
  CHECK(ParsedUnit("int typeof, asm;").last().name == "asm");
}

TEST_CASE("initializers follow their braces and designators") {
  CHECK(elementsOf("char x[2][2] = {1, 2, 3}") == "0=1 1=2 2=3");
  CHECK(elementsOf("char x[2][2] = {{1}, 2}") == "0=1 2=2");
  CHECK(elementsOf("char x[2][2] = {[0][1] = 1, 2}") == "1=1 2=2");
  CHECK(elementsOf("char x[4] = {[0 ... 2] = 1, [1] = 2}") == "0=1 1=2 2=1");
  CHECK(elementsOf("char x[1][2] = {{1, 2}, [0] = {3}}") == "0=3");
  CHECK(elementsOf("struct { char a; struct { char b, c; }; } x = {.b = 1, 2}") == "1=1 2=2");
  CHECK(elementsOf("struct { char : 8, a; } x = {1}") == "1=1");
  CHECK(elementsOf("union { char a[2], b; } x = {.a = {1, 2}, .b = 3}") == "0=3");
  CHECK(elementsOf("struct P { char a, b; } x[] = {1, 2, (struct P){.b = 3}}") == "0=1 1=2 3=3");
}
