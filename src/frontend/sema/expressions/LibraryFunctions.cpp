// A table of signatures, each a word with a letter for the result and one for each parameter.
#include "frontend/sema/expressions/LibraryFunctions.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

using Signatures = std::pair<llvm::StringRef, llvm::StringRef>;

static constexpr Signatures General[] = {
    {"v", "abort"},
    {"vi", "exit _exit"},
    {"vp", "free"},
    {"pz", "malloc"},
    {"pzz", "calloc aligned_alloc"},
    {"ppz", "realloc"},
    {"ppPz", "memcpy memmove mempcpy"},
    {"ppiz", "memset"},
    {"iPPz", "memcmp bcmp"},
    {"pPiz", "memchr"},
    {"vpz", "bzero"},
    {"zS", "strlen"},
    {"zSz", "strnlen"},
    {"zSS", "strspn strcspn"},
    {"ssS", "strcpy stpcpy strcat"},
    {"ssSz", "strncpy strncat"},
    {"iSS", "strcmp strcasecmp"},
    {"iSSz", "strncmp strncasecmp"},
    {"sSi", "strchr strrchr"},
    {"sSS", "strstr strpbrk"},
    {"sS", "strdup"},
    {"iS", "puts"},
    {"iS.", "printf scanf"},
    {"isS.", "sprintf"},
    {"iszS.", "snprintf"},
    {"iSS.", "sscanf"},
    {"ii", "abs putchar toupper tolower isalpha isdigit isspace"},
    {"ll", "labs"},
    {"LL", "llabs"}};

/// Each is for double, and with `f` or `l` after its name for float or long double.
static constexpr Signatures Mathematical[] = {
    {"rr",
     "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor "
     "lgamma log log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc"},
    {"rrr", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"},
    {"rrrr", "fma"},
    {"rri", "ldexp scalbn"},
    {"ir", "ilogb"},
    {"lr", "lrint lround"},
    {"Lr", "llrint llround"},
    {"rc", "cabs carg cimag creal"},
    {"cc", "ccos cexp clog conj csin csqrt"},
    {"ccc", "cpow"}};

/// `real` is what `r` stands for, and `c` is its complex type.
static QualType typeOf(Sema &sema, char letter, TypeKind real) {
  using enum TypeKind;
  if (llvm::StringRef("pPsS").contains(letter)) {
    QualType pointee = basicType(llvm::toLower(letter) == 'p' ? Void : Char);
    pointee.isConst = llvm::isUpper(letter);
    return pointerTo(sema.arena, pointee);
  }
  if (letter == 'c')
    return complexOf(sema.arena, basicType(real));
  const TypeKind kinds[] = {Void, Int, Long, LongLong, UnsignedLong, real};
  return basicType(kinds[llvm::StringRef("vilLzr").find(letter)]);
}

static QualType search(Sema &sema, llvm::ArrayRef<Signatures> table, llvm::StringRef name,
                       TypeKind real) {
  for (auto [letters, names] : table) {
    if (!llvm::is_contained(llvm::split(names, ' '), name))
      continue;
    auto *type = sema.arena.make<FunctionType>();
    type->isVariadic = letters.consume_back(".");
    type->result = typeOf(sema, letters.front(), real);
    for (char letter : letters.drop_front())
      type->parameters.push_back(typeOf(sema, letter, real));
    return type;
  }
  return {};
}

QualType libraryFunctionType(Sema &sema, llvm::StringRef name) {
  for (llvm::ArrayRef<Signatures> table : {llvm::ArrayRef(General), llvm::ArrayRef(Mathematical)})
    if (QualType type = search(sema, table, name, TypeKind::Double))
      return type;
  if (name.consume_back("f"))
    return search(sema, Mathematical, name, TypeKind::Float);
  return name.consume_back("l") ? search(sema, Mathematical, name, TypeKind::LongDouble)
                                : QualType();
}

} // namespace ompc
