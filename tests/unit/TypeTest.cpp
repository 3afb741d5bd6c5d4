// Types: their spelling, their compatibility, those of expressions, and the layout of records.
#include "ParsedUnit.h"

using namespace ompc;

namespace {

std::string typeOfLast(const std::string &text) {
  return ParsedUnit(text).last<SymbolDecl>().type.spelling();
}

std::string typeOf(const std::string &expression) {
  return typeOfLast("struct { unsigned narrow : 3, full : 32; } bits; enum E { A } e;"
                    "const int *in; void *any; extern typeof(" +
                    expression + ") x;");
}

/// "size/alignment:" and the first bit of each member.
std::string layoutOf(const std::string &declaration) {
  ParsedUnit unit(declaration + " x;");
  QualType type = unit.last().type;
  std::string layout = llvm::formatv("{0}/{1}:", type->size(), type.alignment());
  for (const Field &field : type.as<RecordType>()->fields)
    layout += " " + std::to_string(field.offset * 8 + field.bitOffset);
  return layout;
}

} // namespace

TEST_CASE("a type is spelt as it would be declared") {
  CHECK(typeOfLast("long unsigned int x;") == "unsigned long");
  CHECK(typeOfLast("const char *const *x;") == "const char *const *");
  CHECK(typeOfLast("int *(*x)[3];") == "int *(*)[3]");
  CHECK(typeOfLast("void (*x(int a[], ...))(void);") == "void (*(int *, ...))(void)");
  CHECK(typeOfLast("typedef const int fixed; volatile fixed *x;") == "volatile fixed *");
  CHECK(typeOfLast("typedef int pair[2]; const pair x;") == "const int[2]");
}

TEST_CASE("redeclarations complete a type") {
  CHECK(typeOfLast("extern int x[]; int x[4]; extern int x[];") == "int[4]");
  CHECK(typeOfLast("int x[];") == "int[1]");
  CHECK(typeOfLast("int x[] = {[5] = 1, 2};") == "int[7]");
  CHECK(typeOfLast("int x(); int x(double); int x();") == "int (double)");
  CHECK(typeOfLast("int x(c, f) char c; float f; { return c; }") == "int (int, double)");
}

TEST_CASE("operands are promoted and converted") {
  CHECK(typeOf("(char)1 + (short)1") == "int");
  CHECK(typeOf("1U + 1L") == "long");
  CHECK(typeOf("1UL + 1LL") == "unsigned long long");
  CHECK(typeOf("1U << 1L") == "unsigned int");
  CHECK(typeOf("1.0f + 1L") == "float");
  CHECK(typeOf("1.0 + 1.0fi") == "double _Complex");
  CHECK(typeOf("-bits.narrow") == "int");
  CHECK(typeOf("-bits.full") == "unsigned int");
  CHECK(typeOf("+e") == "unsigned int");
  CHECK(typeOf("A") == "int");
  CHECK(typeOf("in - in") == "long");
  CHECK(typeOf("e ? in : any") == "const void *");
  CHECK(typeOf("e ? in : (void *)0") == "const int *");
}

TEST_CASE("records are laid out as by gcc") {
  CHECK(layoutOf("struct { char a; double b; short c; }") == "24/8: 0 64 128");
  CHECK(layoutOf("union { char a[5]; int b; }") == "8/4: 0 0");
  CHECK(layoutOf("struct { int a; long b[]; }") == "8/8: 0 64");
  CHECK(layoutOf("struct { char a; _Alignas(32) char b; }") == "64/32: 0 256");
  CHECK(layoutOf("struct { char a; int b : 20, c : 5; }") == "8/4: 0 8 32");
  CHECK(layoutOf("struct { char a; long : 0; char b; }") == "9/1: 0 64 64");
  CHECK(layoutOf("struct { char a; int b : 30; long c; } __attribute__((packed))") ==
        "13/1: 0 8 40");
  CHECK(layoutOf("#pragma pack(2)\nstruct { char a; long b; int c : 31; }") == "14/2: 0 16 80");
  CHECK(layoutOf("#pragma pack(push, 1)\n#pragma pack(pop)\nstruct { char a; int b; }") ==
        "8/4: 0 32");
}
