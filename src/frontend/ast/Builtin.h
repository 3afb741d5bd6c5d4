// The __builtin_ functions that need code of their own. The others become constants, operators or
// calls to the C library.
#pragma once

namespace ompc {

// clang-format off
enum class Builtin {
  // The va_list arguments are pointers. VaArg's type is the expression's.
  VaStart, VaArg, VaEnd, VaCopy,
  Alloca, Expect, Unreachable, Trap, Prefetch,
  // The width is the argument's.
  CountLeadingZeros, CountTrailingZeros, PopulationCount, Parity, FindFirstSet, ByteSwap,
  // Two integers of any types, and a pointer to the result.
  AddOverflow, SubtractOverflow, MultiplyOverflow,
  // FpClassify has GNU's six arguments.
  IsNan, IsInf, IsInfSign, IsFinite, IsNormal, SignBit, FpClassify,
  IsGreater, IsGreaterEqual, IsLess, IsLessEqual, IsLessGreater, IsUnordered,
  MakeComplex,
};
// clang-format on

} // namespace ompc
