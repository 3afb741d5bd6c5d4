// The driver API: allocating, copying and filling memory.
#include "simulator/driver/Gpu.h"

#include <algorithm>

namespace ompc::simulator {
namespace {

using Origin = Memory::Origin;

template <class Pointer> Result allocate(Pointer *pointer, size_t bytes, Origin origin) {
  return withGpu([&](Gpu &gpu) {
    if (!pointer || bytes == 0)
      return Result::InvalidValue;
    Address address = gpu.memory.allocate(bytes, origin);
    return address ? give(pointer, Pointer(address)) : Result::OutOfMemory;
  });
}

Result release(Address address, std::initializer_list<Origin> origins, Result otherwise) {
  return withGpu([&](Gpu &gpu) {
    auto from = [&](Origin origin) { return gpu.memory.release(address, origin); };
    return !address || std::ranges::any_of(origins, from) ? Result::Success : otherwise;
  });
}

enum class Side { Host, Device, Either };

/// Null unless all of the bytes lie within one allocation.
std::byte *find(Gpu &gpu, Address address, size_t bytes, Side side) {
  Memory::Extent extent = gpu.memory.around(address);
  bool isHosts = windowOf(address) == Window::Host;
  if (extent.bytes.empty())
    return isHosts && side != Side::Device ? reinterpret_cast<std::byte *>(address) : nullptr;
  std::span<std::byte> rest = extent.bytes.subspan(address - extent.address);
  return bytes <= rest.size() && (isHosts || side != Side::Host) ? rest.data() : nullptr;
}

Result copy(Address to, Side toSide, Address from, Side fromSide, size_t bytes) {
  return withGpu([&](Gpu &gpu) {
    std::byte *target = find(gpu, to, bytes, toSide), *source = find(gpu, from, bytes, fromSide);
    if (bytes && (!target || !source))
      return Result::InvalidValue;
    std::copy_n(source, bytes, target);
    return Result::Success;
  });
}

template <class T>
Result fill(Address address, T value, size_t width, size_t rows = 1, size_t pitch = 0) {
  return withGpu([&](Gpu &gpu) {
    for (size_t row = 0; width && row < rows; row++) {
      std::byte *start = find(gpu, address + row * pitch, width * sizeof(T), Side::Device);
      if (!start || (address | pitch) % sizeof(T))
        return Result::InvalidValue;
      std::fill_n(reinterpret_cast<T *>(start), width, value);
    }
    return Result::Success;
  });
}

} // namespace

OMPC_ENTRY cuMemGetInfo_v2(size_t *available, size_t *total) {
  return withGpu([&](Gpu &gpu) {
    give(available, gpu.memory.available());
    give(total, gpu.memory.capacity);
    return Result::Success;
  });
}

OMPC_ENTRY cuMemGetAddressRange_v2(Address *start, size_t *bytes, Address address) {
  return withGpu([&](Gpu &gpu) {
    Memory::Extent extent = gpu.memory.around(address);
    give(start, extent.address);
    give(bytes, extent.bytes.size());
    return extent.address ? Result::Success : Result::NotFound;
  });
}

OMPC_ENTRY cuMemAlloc_v2(Address *address, size_t bytes) {
  return allocate(address, bytes, Origin::Driver);
}
OMPC_ENTRY cuMemAllocManaged(Address *address, size_t bytes, unsigned) {
  return allocate(address, bytes, Origin::Managed);
}
OMPC_ENTRY cuMemAllocHost_v2(void **pointer, size_t bytes) {
  return allocate(pointer, bytes, Origin::Pinned);
}
OMPC_ENTRY cuMemFree_v2(Address address) {
  return release(address, {Origin::Driver, Origin::Managed}, Result::InvalidValue);
}
OMPC_ENTRY cuMemFreeHost(Address pointer) {
  return release(pointer, {Origin::Pinned}, Result::InvalidValue);
}
OMPC_ENTRY cuMemHostUnregister(Address pointer) {
  return release(pointer, {Origin::Registered}, Result::NotRegistered);
}

OMPC_ENTRY cuMemHostRegister_v2(std::byte *start, size_t bytes, unsigned) {
  return withGpu([&](Gpu &gpu) {
    return gpu.memory.admit(start, bytes) ? Result::Success : Result::AlreadyRegistered;
  });
}

OMPC_ENTRY cuMemHostGetDevicePointer_v2(Address *address, Address pointer, unsigned) {
  return withGpu([&](Gpu &gpu) {
    return gpu.memory.around(pointer).address ? give(address, pointer) : Result::InvalidValue;
  });
}

OMPC_ENTRY cuMemcpy(Address to, Address from, size_t bytes) {
  return copy(to, Side::Either, from, Side::Either, bytes);
}
OMPC_ENTRY cuMemcpyHtoD_v2(Address to, Address from, size_t bytes) {
  return copy(to, Side::Device, from, Side::Host, bytes);
}
OMPC_ENTRY cuMemcpyDtoH_v2(Address to, Address from, size_t bytes) {
  return copy(to, Side::Host, from, Side::Device, bytes);
}
OMPC_ENTRY cuMemcpyDtoD_v2(Address to, Address from, size_t bytes) {
  return copy(to, Side::Device, from, Side::Device, bytes);
}
OMPC_ENTRY cuMemcpyPeer(Address to, Context *, Address from, Context *, size_t bytes) {
  return cuMemcpyDtoD_v2(to, from, bytes);
}

OMPC_ENTRY cuMemsetD8_v2(Address to, uint8_t value, size_t count) { return fill(to, value, count); }
OMPC_ENTRY cuMemsetD16_v2(Address to, uint16_t value, size_t count) {
  return fill(to, value, count);
}
OMPC_ENTRY cuMemsetD32_v2(Address to, uint32_t value, size_t count) {
  return fill(to, value, count);
}
OMPC_ENTRY cuMemsetD2D8_v2(Address to, size_t pitch, uint8_t value, size_t width, size_t rows) {
  return fill(to, value, width, rows, pitch);
}
OMPC_ENTRY cuMemsetD2D16_v2(Address to, size_t pitch, uint16_t value, size_t width, size_t rows) {
  return fill(to, value, width, rows, pitch);
}
OMPC_ENTRY cuMemsetD2D32_v2(Address to, size_t pitch, uint32_t value, size_t width, size_t rows) {
  return fill(to, value, width, rows, pitch);
}

// Managed memory is in one place, so advice on where to keep it changes nothing.
OMPC_ENTRY cuMemAdvise_v2() { return done(); }
OMPC_ALSO(cuMemPrefetchAsync_v2, cuMemAdvise_v2)

// These have one more argument at their end, a stream or flags, which makes no difference.
OMPC_ALSO(cuMemAllocAsync, cuMemAlloc_v2)
OMPC_ALSO(cuMemHostAlloc, cuMemAllocHost_v2)
OMPC_ALSO(cuMemFreeAsync, cuMemFree_v2)
OMPC_ALSO(cuMemcpyAsync, cuMemcpy)
OMPC_ALSO(cuMemcpyHtoDAsync_v2, cuMemcpyHtoD_v2)
OMPC_ALSO(cuMemcpyDtoHAsync_v2, cuMemcpyDtoH_v2)
OMPC_ALSO(cuMemcpyDtoDAsync_v2, cuMemcpyDtoD_v2)
OMPC_ALSO(cuMemcpyPeerAsync, cuMemcpyPeer)
OMPC_ALSO(cuMemsetD8Async, cuMemsetD8_v2)
OMPC_ALSO(cuMemsetD16Async, cuMemsetD16_v2)
OMPC_ALSO(cuMemsetD32Async, cuMemsetD32_v2)
OMPC_ALSO(cuMemsetD2D8Async, cuMemsetD2D8_v2)
OMPC_ALSO(cuMemsetD2D16Async, cuMemsetD2D16_v2)
OMPC_ALSO(cuMemsetD2D32Async, cuMemsetD2D32_v2)

// The device says that it cannot manage virtual memory. Clients look for the entries all the same.
OMPC_ENTRY cuMemAddressReserve() { return Result::NotSupported; }
OMPC_ALSO(cuMemAddressFree, cuMemAddressReserve)
OMPC_ALSO(cuMemCreate, cuMemAddressReserve)
OMPC_ALSO(cuMemRelease, cuMemAddressReserve)
OMPC_ALSO(cuMemMap, cuMemAddressReserve)
OMPC_ALSO(cuMemUnmap, cuMemAddressReserve)
OMPC_ALSO(cuMemSetAccess, cuMemAddressReserve)

OMPC_ENTRY cuMemGetAllocationGranularity(size_t *bytes, const void *, int) {
  return give(bytes, 2 << 20);
}

} // namespace ompc::simulator
