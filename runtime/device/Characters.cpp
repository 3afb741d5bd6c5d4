// ctype.h, in the "C" locale. glibc's macros look a character up in a table, from -128 to 255.
#include <stdint.h>

namespace {

/// The bits of glibc's table.
enum CharacterClass : uint16_t {
  Blank = 0x1,
  Control = 0x2,
  Punctuation = 0x4,
  Alphanumeric = 0x8,
  Upper = 0x100,
  Lower = 0x200,
  Letter = 0x400,
  Digit = 0x800,
  Hexadecimal = 0x1000,
  Space = 0x2000,
  Printable = 0x4000,
  Graphic = 0x8000,
};

constexpr bool isBetween(int c, int first, int last) { return first <= c && c <= last; }

constexpr uint16_t classesOf(int c) {
  uint16_t classes = isBetween(c, 'A', 'Z')   ? Upper | Letter | Alphanumeric
                     : isBetween(c, 'a', 'z') ? Lower | Letter | Alphanumeric
                     : isBetween(c, '0', '9') ? Digit | Hexadecimal | Alphanumeric
                     : isBetween(c, '!', '~') ? Punctuation
                                              : 0;
  classes |= classes                ? Graphic | Printable
             : c == ' '             ? Printable
             : isBetween(c, 0, 127) ? Control
                                    : 0;
  classes |= isBetween(c, 'A', 'F') || isBetween(c, 'a', 'f') ? Hexadecimal : 0;
  return classes | (c == ' ' || c == '\t' ? Blank | Space : isBetween(c, '\n', '\r') ? Space : 0);
}

/// A negative `char` other than EOF stands for its unsigned value.
constexpr int asUnsigned(int c) { return isBetween(c, -128, -2) ? c + 256 : c; }
constexpr int lowerCase(int c) { return isBetween(c, 'A', 'Z') ? c - 'A' + 'a' : asUnsigned(c); }
constexpr int upperCase(int c) { return isBetween(c, 'a', 'z') ? c - 'a' + 'A' : asUnsigned(c); }

template <auto function> struct Table {
  constexpr Table() {
    for (int c = -128; c < 256; ++c)
      entries[c + 128] = function(c);
  }
  decltype(function(0)) entries[384];
};

template <auto function> const void *addressOfTable() {
  static constexpr Table<function> table;
  static constexpr const void *Zero = table.entries + 128;
  return static_cast<const void *>(&Zero);
}

} // namespace

extern "C" {

const void *__ctype_b_loc() { return addressOfTable<classesOf>(); }
const void *__ctype_tolower_loc() { return addressOfTable<lowerCase>(); }
const void *__ctype_toupper_loc() { return addressOfTable<upperCase>(); }

int isalnum(int c) { return classesOf(c) & Alphanumeric; }
int isalpha(int c) { return classesOf(c) & Letter; }
int isblank(int c) { return classesOf(c) & Blank; }
int iscntrl(int c) { return classesOf(c) & Control; }
int isdigit(int c) { return classesOf(c) & Digit; }
int isgraph(int c) { return classesOf(c) & Graphic; }
int islower(int c) { return classesOf(c) & Lower; }
int isprint(int c) { return classesOf(c) & Printable; }
int ispunct(int c) { return classesOf(c) & Punctuation; }
int isspace(int c) { return classesOf(c) & Space; }
int isupper(int c) { return classesOf(c) & Upper; }
int isxdigit(int c) { return classesOf(c) & Hexadecimal; }
int isascii(int c) { return isBetween(c, 0, 127); }
int toascii(int c) { return c & 127; }
int tolower(int c) { return lowerCase(c); }
int toupper(int c) { return upperCase(c); }
}
