// Switches between fibers on x86-64.
#include "vgpu/Fiber.h"

#include "support/Report.h"

#include <algorithm>
#include <bit>
#include <sys/mman.h>
#include <sys/resource.h>

namespace ompc::vgpu {

// To the compiler this is an ordinary call, so only the callee-saved registers need keeping.
asm(R"(
  .text
  .globl __ompc_switch_context
  .hidden __ompc_switch_context
  .type __ompc_switch_context, @function
__ompc_switch_context:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret
  .size __ompc_switch_context, . - __ompc_switch_context
)");

constexpr size_t SavedRegisters = 6;

/// Half of what `ulimit -v` allows.
static const size_t AddressSpace = [] {
  rlimit limit;
  getrlimit(RLIMIT_AS, &limit);
  return limit.rlim_cur / 2;
}();
const size_t Stack::Size =
    std::clamp<size_t>(std::bit_floor(AddressSpace / 1280), 64 << 10, 8 << 20);
/// Wide, so that a frame with a large array in it is unlikely to step over. The odd page spreads
/// the stacks over the sets of the processor's TLB.
static const size_t GuardSize = Stack::Size / 8 + 4096;

unsigned Stack::mostStacks() {
  // Each takes two of the 65,530 mappings that Linux allows a process.
  return std::min<size_t>(24000, AddressSpace / (Size + GuardSize));
}

Stack::Stack(unsigned number) : stagger(number % 61 * 320) {
  void *mapped = mmap(nullptr, GuardSize + Size, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  memory = static_cast<char *>(mapped) + GuardSize;
  if (mapped == MAP_FAILED || mprotect(memory, Size, PROT_READ | PROT_WRITE))
    stop("ompc: error: no address space is left for the stacks of the virtual GPU's threads");
  madvise(memory, Size, MADV_NOHUGEPAGE);
}

Stack::~Stack() { munmap(memory - GuardSize, GuardSize + Size); }

Context Stack::start(void (*entry)()) const {
  // As if `entry` had been called from address 0, which ends a debugger's backtrace.
  auto **frame = reinterpret_cast<void **>(top()) - 2;
  frame[1] = nullptr;
  frame[0] = reinterpret_cast<void *>(entry);
  return frame - SavedRegisters;
}

bool Stack::overflowsAt(const void *address) const {
  return address >= memory - GuardSize && address < memory;
}

} // namespace ompc::vgpu
