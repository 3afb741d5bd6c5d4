// The builtin functions that need code of their own. The others become constants, operators or
// calls to the C library.
#pragma once

namespace ompc {

// clang-format off
enum class Builtin {
  // The va_list arguments are pointers. VaArg's type is the expression's.
  VaStart, VaArg, VaEnd, VaCopy,
  Alloca, Unreachable, Trap, Prefetch,
  // Two integers of any types, and the object for the result.
  AddOverflow, SubtractOverflow, MultiplyOverflow,
  // The object, the value for it, and the value expected of it, as far as the operation has them.
  Atomic,

  // From here on they only compute a value.
  Expect,
  // The width is the argument's.
  CountLeadingZeros, CountTrailingZeros, PopulationCount, Parity, FindFirstSet, ByteSwap,
  // FpClassify has GNU's six arguments.
  IsNan, IsInf, IsInfSign, IsFinite, IsNormal, SignBit, FpClassify,
  IsGreater, IsGreaterEqual, IsLess, IsLessEqual, IsLessGreater, IsUnordered,
  MakeComplex,
};

constexpr bool isPure(Builtin builtin) { return builtin >= Builtin::Expect; }

struct AtomicAccess {
  enum class Operation {
    Fence, Load, Store, Exchange, CompareExchange, Add, Subtract, And, Or, Xor, Nand
  };
  enum class Result { Nothing, OldValue, NewValue, Success };
  enum Order : unsigned { Relaxed = 0, Acquires = 1, Releases = 2, Sequential = 7 };

  Operation operation{};
  Result result{};
  /// The bits of Order.
  unsigned order = Relaxed;
};
// clang-format on

} // namespace ompc
