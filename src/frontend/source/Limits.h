// How much ompc takes on. Each limit is far above what real code needs; past one, it refuses at
// once instead of exhausting the stack, the memory or the user's patience.
#pragma once

#include <cstdint>

namespace ompc::limits {

/// Errors shown before the compilation stops.
constexpr unsigned Errors = 50;

/// Bytes in one file.
constexpr uint64_t FileSize = 128 << 20;
/// Bytes in a translation unit, a file counting each time that it is read.
constexpr uint64_t TotalSourceSize = 512 << 20;
/// Files open at once, and files read in all.
constexpr unsigned IncludeDepth = 200;
constexpr unsigned Inclusions = 100'000;

/// Conditionals open at once.
constexpr unsigned ConditionalDepth = 1'000;
/// Parentheses and operators open at once in the condition of an #if.
constexpr unsigned ConditionDepth = 1'000;

/// Macro calls inside the arguments of macro calls.
constexpr unsigned MacroArgumentDepth = 256;
/// Tokens handled to expand one macro named in the text, with all that it leads to.
constexpr uint64_t MacroExpansionTokens = 4'000'000;
/// The same for all the macros of a translation unit.
constexpr uint64_t TotalExpansionTokens = 32'000'000;
/// Bytes made by # and ## in a translation unit.
constexpr uint64_t MacroMadeBytes = 64 << 20;

/// Characters in a floating constant.
constexpr unsigned FloatingConstantLength = 4'096;

/// Brackets of all three kinds open at once.
constexpr unsigned BracketDepth = 1'000;
/// Statements and operators that lie one inside the other, as in an else-if chain or a long sum.
constexpr unsigned TreeDepth = 50'000;
/// Pointers, arrays and functions that lie one inside the other in a type.
constexpr unsigned TypeDepth = 256;
/// Bytes in an object. Its bits can still be counted in 64 bits.
constexpr uint64_t ObjectSize = uint64_t(1) << 59;
constexpr uint64_t Alignment = 1 << 28;
/// Elements that the `[first ... last]` designators of one initializer stand for.
constexpr uint64_t RepeatedElements = 2'000'000;

/// OpenMP constructs that lie one inside the other in a function.
constexpr unsigned ConstructDepth = 256;
/// Versions of one statement that the metadirectives around it choose between at run time.
constexpr unsigned StatementVersions = 256;

} // namespace ompc::limits
