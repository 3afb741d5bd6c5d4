// The attributes, builtins and features that a program may count on. A program that hears "no"
// takes its portable path, so these lists promise only what is honoured.
#include "frontend/preprocess/macros/Features.h"

#include <llvm/ADT/STLExtras.h>

namespace ompc {

using llvm::StringRef;

// clang-format off
constexpr StringRef Attributes[] = {
    "aligned", "alloc_align", "alloc_size", "always_inline", "assume", "cleanup", "cold", "const",
    "constructor", "deprecated", "destructor", "fallthrough", "format", "format_arg", "gnu_inline",
    "hot", "malloc", "may_alias", "mode", "noescape", "noinline", "nonnull", "noreturn", "nothrow",
    "packed", "pure", "returns_nonnull", "returns_twice", "sentinel", "unused", "used",
    "visibility", "warn_unused_result", "weak"};

constexpr StringRef StandardAttributes[] = {
    "deprecated", "fallthrough", "maybe_unused", "nodiscard", "noreturn"};

/// Each after "__builtin_".
constexpr StringRef Builtins[] = {
    "add_overflow", "alloca", "bswap16", "bswap32", "bswap64", "choose_expr", "clz", "clzl",
    "clzll", "complex", "constant_p", "ctz", "ctzl", "ctzll", "expect", "ffs", "ffsl", "ffsll",
    "fpclassify", "huge_val", "huge_valf", "huge_vall", "inf", "inff", "infl", "isfinite",
    "isgreater", "isgreaterequal", "isinf", "isinf_sign", "isless", "islessequal", "islessgreater",
    "isnan", "isnormal", "isunordered", "memcmp", "memcpy", "memmove", "memset", "mul_overflow",
    "nan", "nanf", "nanl", "offsetof", "parity", "parityl", "parityll", "popcount", "popcountl",
    "popcountll", "prefetch", "signbit", "strlen", "sub_overflow", "trap", "types_compatible_p",
    "unreachable", "va_arg", "va_copy", "va_end", "va_start"};

/// Each after "__atomic_".
constexpr StringRef AtomicBuiltins[] = {
    "add_fetch", "always_lock_free", "and_fetch", "clear", "compare_exchange", "compare_exchange_n",
    "exchange", "exchange_n", "fetch_add", "fetch_and", "fetch_nand", "fetch_or", "fetch_sub",
    "fetch_xor", "is_lock_free", "load", "load_n", "nand_fetch", "or_fetch", "signal_fence", "store",
    "store_n", "sub_fetch", "test_and_set", "thread_fence", "xor_fetch"};

constexpr StringRef Features[] = {
    "c_alignas", "c_alignof", "c_generic_selections", "c_static_assert", "c_thread_local"};
// clang-format on

unsigned answerQuery(StringRef query, llvm::ArrayRef<Token> operand) {
  if (operand.size() != 1 || !operand[0].is(TokenKind::Identifier))
    return 0;
  StringRef name = operand[0].text;
  if (query == "__is_identifier")
    return keyword(name).kind == TokenKind::Identifier;
  if (query == "__has_builtin")
    return name.consume_front("__atomic_")
               ? llvm::is_contained(AtomicBuiltins, name)
               : name.consume_front("__builtin_") && llvm::is_contained(Builtins, name);

  if (name.starts_with("__") && name.consume_back("__"))
    name.consume_front("__");
  if (query == "__has_attribute")
    return llvm::is_contained(Attributes, name);
  if (query == "__has_c_attribute")
    return llvm::is_contained(StandardAttributes, name) ? 202311 : 0;
  if (query == "__has_feature" || query == "__has_extension")
    return llvm::is_contained(Features, name);
  return 0;
}

} // namespace ompc
