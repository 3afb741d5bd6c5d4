// What the host's code and its runtime agree on for `cancel`.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// libomp's kmp_cancel_kind_t.
enum CancelKind : int32_t { CancelParallel = 1, CancelLoop, CancelSections, CancelTaskgroup };

/// The room that a cancellable parallel region gives the runtime. It starts with a jmp_buf.
constexpr uint64_t CancellationExitBytes = 256;

} // namespace ompc::abi
