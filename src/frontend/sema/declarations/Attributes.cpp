// Reads attributes, and passes them on to declarations.
#include "frontend/sema/Attributes.h"

#include "frontend/sema/Lookup.h"
#include "frontend/sema/Types.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/source/Limits.h"

#include <llvm/ADT/StringSwitch.h>

namespace ompc {

// clang-format off
/// Hints and requests for warnings: a program means the same without them.
static constexpr llvm::StringRef Harmless[] = {
    "access", "alloc_align", "alloc_size", "annotate", "artificial", "assume_aligned", "cdecl",
    "cold", "common", "counted_by", "deprecated", "designated_init", "error", "externally_visible",
    "fallthrough", "fastcall", "flatten", "format", "format_arg", "gcc_struct", "hot", "leaf",
    "malloc", "may_alias", "no_instrument_function", "no_sanitize", "no_sanitize_address",
    "no_stack_protector", "noclone", "nocommon", "nodebug", "nodiscard", "noipa", "nonnull",
    "nonstring", "noplt", "nothrow", "optimize", "optnone", "regparm", "reproducible",
    "returns_nonnull", "sentinel", "simd", "stdcall", "sysv_abi", "target", "target_clones",
    "tls_model", "unavailable", "unsequenced", "warn_unused_result", "warning"};
// clang-format on

/// They change a layout, a calling convention or a symbol, so ignoring them would miscompile.
static constexpr llvm::StringRef Unsupported[] = {
    "address_space", "ext_vector_type", "ifunc",
    "interrupt",     "ms_abi",          "ms_struct",
    "naked",         "overloadable",    "scalar_storage_order",
    "symver",        "vector_size",     "weakref"};

static constexpr std::pair<llvm::StringRef, bool Attributes::*> Flags[] = {
    {"always_inline", &Attributes::isAlwaysInline},
    {"const", &Attributes::readsNoMemory},
    {"gnu_inline", &Attributes::isGnuInline},
    {"maybe_unused", &Attributes::mayBeUnused},
    {"noescape", &Attributes::isNoEscape},
    {"noinline", &Attributes::isNoInline},
    {"noreturn", &Attributes::isNoReturn},
    {"packed", &Attributes::isPacked},
    {"pure", &Attributes::writesNoMemory},
    {"retain", &Attributes::isKept},
    {"returns_twice", &Attributes::returnsTwice},
    {"transparent_union", &Attributes::isTransparentUnion},
    {"unused", &Attributes::mayBeUnused},
    {"used", &Attributes::isKept},
    {"weak", &Attributes::isWeak}};

/// `__word__` is another spelling of `word`.
static llvm::StringRef plainSpelling(llvm::StringRef word) {
  if (word.consume_front("__"))
    word.consume_back("__");
  return word;
}

void addAlignment(Sema &sema, Attributes &attributes, const Expr *value) {
  uint64_t alignment = toIntegerConstant(sema, value, "an alignment").getLimitedValue();
  if (alignment != 0 && (!llvm::isPowerOf2_64(alignment) || alignment > limits::Alignment))
    throw sema.error("invalid-alignment"_id, value->range,
                     "an alignment must be a power of two, at most {0}", limits::Alignment);
  attributes.alignment = std::max(attributes.alignment, alignment);
}

namespace {

/// Reads an argument as what its attribute needs.
struct ArgumentReader {
  Reported refuse(const char *expected) const {
    return sema.error("attribute-argument"_id, argument.word ? argument.word.range : name.range,
                      "the attribute '{0}' needs {1}", name.text, expected);
  }

  llvm::StringRef text() const {
    auto *string = argument.word ? dyn_cast<StringExpr>(argument.analyze()) : nullptr;
    if (!string)
      throw refuse("a string");
    return string->bytes.c_str();
  }

  unsigned priority() const {
    constexpr unsigned Last = 65535;
    return argument.word
               ? toIntegerConstant(sema, argument.analyze(), "a priority").getLimitedValue(Last)
               : Last;
  }

  uint64_t integerSize() const {
    uint64_t size = llvm::StringSwitch<uint64_t>(plainSpelling(argument.word.text))
                        .Cases({"QI", "byte"}, 1)
                        .Case("HI", 2)
                        .Case("SI", 4)
                        .Cases({"DI", "word", "pointer", "unwind_word"}, 8)
                        .Case("TI", 16)
                        .Default(0);
    return size ? size : throw refuse("an integer mode: QI, HI, SI, DI or TI");
  }

  const FunctionDecl *cleanup() const {
    auto *function = argument.word ? dyn_cast<FunctionDecl>(lookUp(sema, argument.word)) : nullptr;
    if (!function || function->signature().parameters.size() != 1 ||
        !function->signature().parameters[0]->isPointer())
      throw refuse("a function that takes one pointer");
    return function;
  }

  Sema &sema;
  Name name;
  AttributeArgument argument;
};

} // namespace

void addAttribute(Sema &sema, Attributes &attributes, Name name, AttributeArgument argument) {
  llvm::StringRef word = plainSpelling(name.text);
  for (auto [spelling, flag] : Flags)
    if (word == spelling) {
      attributes.*flag = true;
      return;
    }
  ArgumentReader read{sema, name, argument};
  if (word == "aligned" && argument.word)
    addAlignment(sema, attributes, argument.analyze());
  else if (word == "aligned")
    attributes.alignment =
        std::max(attributes.alignment, basicType(TypeKind::LongDouble).alignment());
  else if (word == "mode")
    attributes.integerSize = read.integerSize();
  else if (word == "section")
    attributes.section = read.text();
  else if (word == "visibility")
    attributes.visibility = read.text();
  else if (word == "alias")
    attributes.aliasOf = read.text();
  else if (word == "cleanup")
    attributes.cleanup = read.cleanup();
  else if (word == "constructor")
    attributes.constructorPriority = read.priority();
  else if (word == "destructor")
    attributes.destructorPriority = read.priority();
  else if (word == "assume")
    attributes.assumptions.push_back(read.text());
  else if (llvm::is_contained(Unsupported, word))
    throw sema.error("unsupported-attribute"_id, name.range, "the attribute '{0}' is not supported",
                     word);
  else if (!llvm::is_contained(Harmless, word)) {
    std::vector<llvm::StringRef> known{"aligned", "cleanup", "constructor", "destructor",
                                       "section"};
    llvm::append_range(known, llvm::make_first_range(Flags));
    llvm::append_range(known, Harmless);
    sema.warn("attributes"_id, name.range, "the unknown attribute '{0}' is ignored{1}", word,
              didYouMean(word, known));
  }
}

QualType applyMode(Sema &sema, const Attributes &attributes, QualType type, SourceRange range) {
  if (!attributes.integerSize)
    return type;
  if (!type || !type->isInteger())
    throw sema.error("attribute-argument"_id, range, "the attribute 'mode' needs an integer type");
  return qualified(sema, integerType(attributes.integerSize, type->isSigned()), type);
}

static void applyToFunction(const Attributes &attributes, FunctionDecl &function) {
  function.isNoReturn |= attributes.isNoReturn;
  function.isNoInline |= attributes.isNoInline;
  function.isAlwaysInline |= attributes.isAlwaysInline;
  function.readsNoMemory |= attributes.readsNoMemory;
  function.writesNoMemory |= attributes.writesNoMemory;
  function.returnsTwice |= attributes.returnsTwice;
  if (attributes.constructorPriority)
    function.constructorPriority = attributes.constructorPriority;
  if (attributes.destructorPriority)
    function.destructorPriority = attributes.destructorPriority;
  llvm::append_range(function.assumptions, attributes.assumptions);
}

void applyAttributes(const Attributes &attributes, SymbolDecl &symbol) {
  symbol.isWeak |= attributes.isWeak;
  symbol.isKept |= attributes.isKept;
  if (!attributes.section.empty())
    symbol.section = attributes.section;
  if (!attributes.visibility.empty())
    symbol.visibility = attributes.visibility;
  if (!attributes.aliasOf.empty())
    symbol.aliasOf = attributes.aliasOf;
  if (auto *function = dyn_cast<FunctionDecl>(&symbol))
    return applyToFunction(attributes, *function);
  auto &variable = cast<VarDecl>(symbol);
  variable.alignment = std::max(variable.alignment, attributes.alignment);
  if (variable.isAutomatic())
    variable.cleanup = attributes.cleanup;
}

} // namespace ompc
