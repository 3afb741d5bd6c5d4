// Constant expressions.
#include "frontend/ast/Constant.h"

#include "ParsedUnit.h"

using namespace ompc;

namespace {

int64_t integer(const std::string &expression, const std::string &declarations = "") {
  ParsedUnit unit(declarations + "long x = " + expression + ";");
  return evaluateInteger(*unit.last().initializer)->getExtValue();
}

double real(const std::string &expression) {
  ParsedUnit unit("double x = " + expression + ";");
  return std::get<llvm::APFloat>(*evaluate(*unit.last().initializer)).convertToDouble();
}

std::string address(const std::string &expression) {
  ParsedUnit unit("int grid[3][4]; struct { char c; long l[2]; } s; void *x = " + expression + ";");
  auto [base, offset] = std::get<AddressConstant>(*evaluate(*unit.last().initializer));
  return llvm::formatv("{0}+{1}", std::get<const SymbolDecl *>(base)->name, offset);
}

} // namespace

TEST_CASE("integers wrap and convert as at run time") {
  CHECK(integer("-7 / 2") == -3);
  CHECK(integer("-7 % 2") == -1);
  CHECK(integer("-1 < 1U") == 0);
  CHECK(integer("0U - 1") == 4294967295);
  CHECK(integer("-8 >> 1") == -4);
  CHECK(integer("(signed char)200") == -56);
  CHECK(integer("(_Bool)0.25") == 1);
  CHECK(integer("(int)-2.9") == -2);
  CHECK(integer("((__int128)1 << 100) >> 98") == 4);
  CHECK(integer("__builtin_clz(1) + __builtin_bswap16(1)") == 31 + 256);
}

TEST_CASE("operators group by precedence") {
  CHECK(integer("2 + 3 * 4 << 1 | 1") == 29);
  CHECK(integer("10 - 3 - 2") == 5);
  CHECK(integer("1 ? 2 : 0 ? 3 : 4") == 2);
  CHECK(integer("1 || 0 && 0") == 1);
  CHECK(integer("sizeof(int) * 2") == 8);
}

TEST_CASE("what is not evaluated need not be constant") {
  CHECK(integer("0 && 1 / 0") == 0);
  CHECK(integer("1 ? 5 : unknown()", "int unknown();") == 5);
  CHECK(integer("sizeof unknown()", "short unknown();") == 2);
}

TEST_CASE("constant variables and strings are read") {
  CHECK(integer("limit * 2", "const int limit = 20 + 1;") == 42);
  CHECK(integer("\"abc\"[1]") == 'b');
}

TEST_CASE("floating-point numbers are rounded to their types") {
  CHECK(real("0.1f") == double(0.1f));
  CHECK(real("1 / 3.0") == 1 / 3.0);
  CHECK(real("(float)16777217") == 16777216);
  CHECK(real("(1 + 2.0i) * (3 + 4.0i)") == -5);
  CHECK(real("__imag__((-5 + 10.0i) / (3 + 4.0i))") == 2);
}

TEST_CASE("calls to the commonest library functions are folded") {
  CHECK(real("__builtin_sqrt(2.25) + __builtin_powf(2, 3)") == 9.5);
  CHECK(integer("strlen(\"abc\")", "unsigned long strlen(const char *);") == 3);
}

TEST_CASE("an address is a symbol and an offset") {
  CHECK(address("grid + 1") == "grid+16");
  CHECK(address("&grid[2][1] - 1") == "grid+32");
  CHECK(address("&(&s)->l[1]") == "s+16");
  CHECK(integer("&list[5] - &list[2]", "int list[8];") == 3);
  CHECK(integer("(long)&((struct S *)0)->b", "struct S { int a, b; };") == 4);
}
