// The buffer in which the teams of one launch leave their partial results. Host threads launch at
// once, so each launch has its own; buffers are kept for the next launch.
#pragma once

#include "host/Device.h"

namespace ompc {

class ReductionLease {
public:
  ReductionLease(const Device &device, uint64_t slotBytes);
  ReductionLease(const ReductionLease &) = delete;
  ~ReductionLease();

  void *address() const { return buffer.memory; }

  struct Buffer {
    int device;
    void *memory;
    uint64_t slotBytes;
  };

private:
  Buffer buffer;
};

} // namespace ompc
