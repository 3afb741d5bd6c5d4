// The runtime's assertions and call trace. -fopenmp-target-debug builds them in, and
// LIBOMPTARGET_DEVICE_RTL_DEBUG switches them on. Otherwise they fold to nothing.
#pragma once

#include "device/State.h"

/// ompc defines this constant when it links the runtime.
extern "C" const uint32_t __omp_rtl_debug_kind;

namespace ompc {

inline bool isDebugging(uint32_t kinds) {
  return __omp_rtl_debug_kind & kinds && __omp_rtl_device_environment.debugKinds & kinds;
}

[[noreturn]] void fail(const char *message);

inline void check(bool holds, const char *otherwise) {
  if (isDebugging(abi::Assertions) && !holds)
    fail(otherwise);
}

/// Prints the name of the function that holds it, indented by the depth of the calls.
class Traced {
public:
  [[gnu::always_inline]] explicit Traced(const char *function = __builtin_FUNCTION())
      : depth(isDebugging(abi::CallTrace) ? enter(function) : nullptr) {}
  [[gnu::always_inline]] ~Traced() {
    if (depth)
      --*depth;
  }

private:
  static uint16_t *enter(const char *function);

  uint16_t *depth;
};

} // namespace ompc
