// Keeps the pool of idle reduction buffers.
#include "host/ReductionLease.h"

#include "host/Report.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace ompc {
namespace {

using Buffer = ReductionLease::Buffer;

std::mutex poolMutex;

std::vector<Buffer> &idleBuffers() {
  // Never destroyed: a kernel may be launched from an exit handler.
  static auto &buffers = *new std::vector<Buffer>;
  return buffers;
}

std::optional<Buffer> takeIdle(int device) {
  const std::lock_guard lock(poolMutex);
  const auto found = std::ranges::find(idleBuffers(), device, &Buffer::device);
  if (found == idleBuffers().end())
    return std::nullopt;
  const Buffer buffer = *found;
  idleBuffers().erase(found);
  return buffer;
}

Buffer allocate(int device, uint64_t slotBytes) {
  const abi::ReductionCounters head{.slotBytes = slotBytes};
  void *memory = __real_omp_target_alloc(sizeof head + slotBytes, device);
  if (!memory)
    stop("ompc: error: the device has no room for " + std::to_string(slotBytes) +
         " bytes of partial results of a reduction; try fewer teams");
  __real_omp_target_memcpy(memory, &head, sizeof head, 0, 0, device, omp_get_num_devices());
  return {device, memory, slotBytes};
}

} // namespace

ReductionLease::ReductionLease(const Device &device, uint64_t slotBytes) {
  const std::optional<Buffer> idle = takeIdle(device.number);
  if (idle && idle->slotBytes >= slotBytes) {
    buffer = *idle;
    return;
  }
  if (idle)
    __real_omp_target_free(idle->memory, device.number);
  buffer = allocate(device.number, std::bit_ceil(slotBytes));
}

ReductionLease::~ReductionLease() {
  const std::lock_guard lock(poolMutex);
  idleBuffers().push_back(buffer);
}

} // namespace ompc
