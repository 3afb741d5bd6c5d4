// ompc's identity, the sizes and limits of its types, and the macros that reflect options.
#include "frontend/preprocess/macros/Predefined.h"

#include "frontend/preprocess/macros/Substitution.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>

#include <ctime>

namespace ompc {

using llvm::StringRef, llvm::Twine;

namespace {

constexpr StringRef Platform = R"(
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __x86_64__ 1
#define __x86_64 1
#define __amd64__ 1
#define __amd64 1
#define __linux__ 1
#define __linux 1
#define __gnu_linux__ 1
#define __unix__ 1
#define __unix 1
#define __ELF__ 1
#define __LP64__ 1
#define _LP64 1
#define __SSE_MATH__ 1
#define __SSE2_MATH__ 1
#define __USER_LABEL_PREFIX__
#define __REGISTER_PREFIX__
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __LITTLE_ENDIAN__ 1
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 1
#define __CHAR_BIT__ 8
#define __BIGGEST_ALIGNMENT__ 16
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_INT128__ 16
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_SIZE_T__ 8
#define __SIZEOF_PTRDIFF_T__ 8
#define __SIZEOF_WCHAR_T__ 4
#define __SIZEOF_WINT_T__ 4
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#define __SIZEOF_LONG_DOUBLE__ 16
#define __WCHAR_MIN__ (-__WCHAR_MAX__ - 1)
#define __FLT_RADIX__ 2
#define __FLT_EVAL_METHOD__ 0
#define __DECIMAL_DIG__ __LDBL_DECIMAL_DIG__
)";

struct IntegerType {
  StringRef spelling, maximum;
  unsigned width;
  /// The names that stand for it, as in __SIZE_TYPE__, __SIZE_MAX__ and __SIZE_WIDTH__.
  StringRef names;
};

constexpr IntegerType IntegerTypes[] = {
    {"signed char", "127", 8, "SCHAR INT8 INT_LEAST8"},
    {"unsigned char", "255", 8, "UINT8 UINT_LEAST8"},
    {"short", "32767", 16, "SHRT INT16 INT_LEAST16"},
    {"unsigned short", "65535", 16, "UINT16 UINT_LEAST16 CHAR16"},
    {"int", "2147483647", 32, "INT INT32 INT_LEAST32 WCHAR SIG_ATOMIC"},
    {"unsigned int", "4294967295U", 32, "UINT32 UINT_LEAST32 CHAR32 WINT"},
    {"long int", "9223372036854775807L", 64, "LONG INT64 INT_LEAST64 INTMAX INTPTR PTRDIFF"},
    {"long unsigned int", "18446744073709551615UL", 64, "UINT64 UINT_LEAST64 UINTMAX UINTPTR SIZE"},
    {"long long int", "9223372036854775807LL", 64, "LONG_LONG"}};

struct FloatingProperty {
  StringRef name, ofFloat, ofDouble, ofLongDouble;
};

constexpr FloatingProperty FloatingProperties[] = {
    {"MANT_DIG", "24", "53", "64"},
    {"DIG", "6", "15", "18"},
    {"DECIMAL_DIG", "9", "17", "21"},
    {"MIN_EXP", "(-125)", "(-1021)", "(-16381)"},
    {"MAX_EXP", "128", "1024", "16384"},
    {"MIN_10_EXP", "(-37)", "(-307)", "(-4931)"},
    {"MAX_10_EXP", "38", "308", "4932"},
    {"MIN", "1.17549435e-38F", "2.2250738585072014e-308", "3.36210314311209350626e-4932L"},
    {"MAX", "3.40282347e+38F", "1.7976931348623157e+308", "1.18973149535723176502e+4932L"},
    {"EPSILON", "1.19209290e-7F", "2.2204460492503131e-16", "1.08420217248550443401e-19L"},
    {"DENORM_MIN", "1.40129846e-45F", "4.9406564584124654e-324", "3.64519953188247460253e-4951L"},
    {"HAS_DENORM", "1", "1", "1"},
    {"HAS_INFINITY", "1", "1", "1"},
    {"HAS_QUIET_NAN", "1", "1", "1"}};

/// The extensions that -march= adds. MMX, SSE and SSE2 are not announced: programs test for them
/// only to choose intrinsics, which ompc lacks, over their portable code.
constexpr StringRef AnnouncedFeatures[] = {
    "sse3", "ssse3", "sse4.1", "sse4.2",  "popcnt",   "lzcnt",    "bmi",      "bmi2",    "f16c",
    "fma",  "avx",   "avx2",   "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"};

class Definitions {
public:
  void define(const Twine &name, const Twine &value = "1") {
    text += ("#define " + name + " " + value + "\n").str();
  }

  /// Like other compilers built on LLVM, ompc also answers to clang's name, whose dialect and
  /// options it follows. glibc then keeps its attributes, and CMake knows how to ask for C11.
  void defineIdentity() {
    define("__ompc__");
    define("__VERSION__", "\"ompc (LLVM " LLVM_VERSION_STRING ")\"");
    define("__llvm__");
    define("__clang__");
    define("__clang_major__", Twine(LLVM_VERSION_MAJOR));
    define("__clang_minor__", Twine(LLVM_VERSION_MINOR));
    define("__clang_patchlevel__", Twine(LLVM_VERSION_PATCH));
    define("__clang_version__", "__VERSION__");
    define("__GNUC__", "4");
    define("__GNUC_MINOR__", "2");
    define("__GNUC_PATCHLEVEL__", "1");
    define("__GNUC_STDC_INLINE__");
    // Keeps glibc from swapping functions that a device has for inline code over its internals.
    define("__NO_INLINE__");
  }

  void defineTypes() {
    for (const IntegerType &type : IntegerTypes) {
      for (StringRef name : llvm::split(type.names, ' ')) {
        define("__" + name + "_TYPE__", type.spelling);
        define("__" + name + "_MAX__", type.maximum);
        define("__" + name + "_WIDTH__", Twine(type.width));
      }
    }
    for (const FloatingProperty &property : FloatingProperties) {
      define("__FLT_" + property.name + "__", property.ofFloat);
      define("__DBL_" + property.name + "__", property.ofDouble);
      define("__LDBL_" + property.name + "__", property.ofLongDouble);
    }
  }

  void defineLanguage(const PreprocessorOptions &options) {
    constexpr std::pair<unsigned, StringRef> Versions[] = {
        {1999, "199901L"}, {2011, "201112L"}, {2017, "201710L"}, {2023, "202311L"}};
    for (auto [year, version] : Versions)
      if (options.standard == year)
        define("__STDC_VERSION__", version);
    if (options.isStrict) {
      define("__STRICT_ANSI__");
    } else {
      define("linux");
      define("unix");
    }
    if (options.openMP)
      define("_OPENMP", "202111");
    if (options.pthread)
      define("_REENTRANT");
  }

  void defineCodeOptions(const PreprocessorOptions &options) {
    if (options.optimize)
      define("__OPTIMIZE__");
    if (options.optimizeSize)
      define("__OPTIMIZE_SIZE__");
    if (options.fastMath)
      define("__FAST_MATH__");
    define("__FINITE_MATH_ONLY__", options.fastMath ? "1" : "0");
    define("__PIC__", "2");
    define("__pic__", "2");
    if (!options.isPic) {
      define("__PIE__", "2");
      define("__pie__", "2");
    }
    for (StringRef feature : AnnouncedFeatures) {
      std::string name = feature.upper();
      llvm::replace(name, '.', '_');
      if (llvm::is_contained(options.cpuFeatures, feature))
        define("__" + name + "__");
    }
  }

  /// SOURCE_DATE_EPOCH stops the clock, for builds that must repeat byte for byte.
  void defineDate() {
    std::tm parts{};
    const char *epoch = std::getenv("SOURCE_DATE_EPOCH");
    std::time_t time = std::time(nullptr);
    if (epoch && llvm::to_integer(epoch, time, 10))
      gmtime_r(&time, &parts);
    else
      localtime_r(&time, &parts);
    for (auto [name, format] : {std::pair{"__DATE__", "%b %e %Y"},
                                {"__TIME__", "%T"},
                                {"__TIMESTAMP__", "%a %b %e %T %Y"}}) {
      char formatted[64];
      define(name, quoted({formatted, std::strftime(formatted, sizeof formatted, format, &parts)}));
    }
  }

  std::string text = Platform.str();
};

} // namespace

std::string predefinedMacros(const PreprocessorOptions &options, StringRef mainFile) {
  Definitions definitions;
  definitions.defineIdentity();
  definitions.defineTypes();
  definitions.defineLanguage(options);
  definitions.defineCodeOptions(options);
  definitions.defineDate();
  definitions.define("__BASE_FILE__", quoted(mainFile));
  return std::move(definitions.text);
}

std::string directiveFor(const MacroOption &option) {
  StringRef text = StringRef(option.text).take_until([](char c) { return c == '\n' || c == '\r'; });
  if (option.isUndefine)
    return "#undef " + text.str();
  auto [name, body] = text.split('=');
  return ("#define " + name + " " + (text.contains('=') ? body : "1")).str();
}

} // namespace ompc
