// What NVIDIA's and AMD's GPUs have in common.
#pragma once

#include "abi/PrintLog.h"
#include "device/Machine.h"

extern "C" {
[[gnu::visibility("protected")]] ompc::abi::PrintState __ompc_print;
// These stay calls, so that ompc can take the heap out of a program that has no use for it.
[[gnu::noinline]] void *__ompc_heap_allocate(uint64_t bytes);
[[gnu::noinline]] void __ompc_heap_release(void *memory);
}

namespace ompc::machine {

bool isSolo() { return false; }
bool dealsCyclically() { return true; }
void letOthersIn() {}
bool hasShuffleInstruction() { return true; }
void *allocate(uint64_t bytes) { return __ompc_heap_allocate(bytes); }
void release(void *memory) { __ompc_heap_release(memory); }

/// Takes room in the log, lets `write` fill it, and hands it to the host.
static int addRecord(uint64_t bytes, uint64_t stream, auto write) {
  abi::PrintLog &log = *__ompc_print.log;
  // What the host reads or writes meanwhile is volatile, and so keeps the system's scope.
  volatile uint64_t &hostsCount = log.consumed;
  const uint64_t size = sizeof size + bytes;
  if (size > log.LargestRecord) {
    log.overflowed = 1;
    return -1;
  }
  const uint64_t start = atomicAdd(__ompc_print.reserved, size, __ATOMIC_RELAXED);
  while (start + size - __atomic_load_n(&hostsCount, __ATOMIC_ACQUIRE) > log.Capacity)
    pause();
  // Another thread may end the kernel at any moment. The host can then step over this record.
  char *record = log.records + start % log.Capacity;
  auto *head = reinterpret_cast<volatile uint64_t *>(record);
  *head = size | log.BeingWritten;
  write(record + sizeof size);
  __atomic_store_n(head, size | stream, __ATOMIC_RELEASE);
  return 0;
}

/// ompc knows by this name that a kernel prints.
extern "C" [[gnu::noinline, gnu::cold]] int
__ompc_log_print(const char *format, const void *arguments, uint64_t stream) {
  return addRecord(abi::recordPrint(format, arguments, nullptr), stream,
                   [&](char *record) { abi::recordPrint(format, arguments, record); });
}

int print(const char *format, const void *arguments) {
  return __ompc_log_print(format, arguments, 0);
}
void report(const char *format, const void *arguments) {
  __ompc_log_print(format, arguments, abi::PrintLog::ToStandardError);
}

// Many kernels can fail, and few print, so this reads no format.
void reportFailure(const char *format, const FailureArguments &arguments) {
  constexpr uint64_t LongestFailure = 256;
  addRecord(LongestFailure, abi::PrintLog::ToStandardError, [&](char *record) {
    abi::RecordWriter writer{record};
    writer.putString(format);
    writer.put(arguments.team);
    writer.put(arguments.thread);
    writer.putString(arguments.message);
  });
}

/// Of an NVIDIA warp, for AMD's need no mask.
static uint32_t firstLanes(uint32_t count) { return ~0U >> (-count & 31); }

/// Counts the warps that have arrived in its low half, and the barriers passed in its high half.
static TEAM_SHARED uint32_t arrivals;

void resetBarriers() { shared(arrivals) = 0; }

/// Waits for the team's first `count` threads, which are whole warps, if the hardware can.
static bool syncWarps(uint32_t count);

// Hardware barriers count whole warps, but a parallel region may end in the middle of one. Then
// each warp's first lane reports for it, and waits for the last.
void syncThreads(uint32_t count, const abi::Ident *) {
  if (count == threads())
    return syncTeam();
  if (count == 1 || (count % warpSize() == 0 && syncWarps(count)))
    return;

  constexpr uint32_t Passed = 1 << 16;
  const uint32_t warps = (count + warpSize() - 1) / warpSize();
  const uint64_t lanes = firstLanes(min(count - (thread() - lane()), warpSize()));
  syncLanes(lanes);
  if (lane() == 0) {
    const uint32_t before = atomicAdd(shared(arrivals), 1U, __ATOMIC_ACQ_REL);
    if (before % Passed == warps - 1)
      atomicAdd(shared(arrivals), Passed - warps, __ATOMIC_RELEASE);
    while (atomicLoad(shared(arrivals), __ATOMIC_ACQUIRE) / Passed == before / Passed)
      pause();
  }
  syncLanes(lanes);
}

} // namespace ompc::machine
