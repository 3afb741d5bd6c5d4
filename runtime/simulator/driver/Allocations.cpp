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
  synchronize();
  return withGpu([&](Gpu &gpu) {
    auto from = [&](Origin origin) { return gpu.memory.release(address, origin); };
    return !address || std::ranges::any_of(origins, from) ? Result::Success : otherwise;
  });
}

enum class Side { Host, Device, Either };

/// Null unless all of the bytes lie within one allocation, which a kernel's malloc has not made.
std::byte *find(Gpu &gpu, Address address, size_t bytes, Side side) {
  Memory::Extent extent = gpu.memory.around(address);
  bool isHosts = windowOf(address) == Window::Host;
  if (extent.bytes.empty())
    return isHosts && side != Side::Device ? reinterpret_cast<std::byte *>(address) : nullptr;
  if (extent.origin == Origin::Heap)
    return nullptr;
  std::span<std::byte> rest = extent.bytes.subspan(address - extent.address);
  return bytes <= rest.size() && (isHosts || side != Side::Host) ? rest.data() : nullptr;
}

/// The stream of an asynchronous call. A synchronous one has none, and waits for the legacy stream.
using On = std::optional<Stream *>;

Result submit(On stream, Work work) {
  const Result result = enqueue(stream.value_or(nullptr), std::move(work));
  return stream ? result : synchronize(nullptr);
}

Result copy(Address to, Side toSide, Address from, Side fromSide, size_t bytes, On stream = {}) {
  return withGpu([&](Gpu &gpu) {
    std::byte *target = find(gpu, to, bytes, toSide), *source = find(gpu, from, bytes, fromSide);
    if (bytes && (!target || !source))
      return Result::InvalidValue;
    const Result result = submit(stream, [=] { std::copy_n(source, bytes, target); });
    // Memory that is not pinned may be changed as soon as the call has returned.
    return stream && gpu.memory.around(from).bytes.empty() ? synchronize(*stream) : result;
  });
}

template <class T>
Result fill(Address address, size_t pitch, T value, size_t width, size_t rows, On stream = {}) {
  return withGpu([&](Gpu &gpu) {
    if (width == 0 || rows == 0)
      return Result::Success;
    std::byte *start = find(gpu, address, (rows - 1) * pitch + width * sizeof(T), Side::Device);
    if (!start || (address | pitch) % sizeof(T))
      return Result::InvalidValue;
    return submit(stream, [=] {
      for (size_t row = 0; row < rows; row++)
        std::fill_n(reinterpret_cast<T *>(start + row * pitch), width, value);
    });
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

#define OMPC_COPY(name, asynchronous, toSide, fromSide)                                            \
  OMPC_ENTRY name(Address to, Address from, size_t bytes) {                                        \
    return copy(to, Side::toSide, from, Side::fromSide, bytes);                                    \
  }                                                                                                \
  OMPC_ENTRY asynchronous(Address to, Address from, size_t bytes, Stream *stream) {                \
    return copy(to, Side::toSide, from, Side::fromSide, bytes, stream);                            \
  }
OMPC_COPY(cuMemcpy, cuMemcpyAsync, Either, Either)
OMPC_COPY(cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2, Device, Host)
OMPC_COPY(cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2, Host, Device)
OMPC_COPY(cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2, Device, Device)

OMPC_ENTRY cuMemcpy2DAsync_v2(const cuda::Copy2D *rectangle, Stream *stream) {
  return withGpu([&](Gpu &gpu) {
    const auto [from, to, bytes, rows] = *rectangle;
    const auto start = [&](const cuda::Copy2D::End &end) {
      const bool isHosts = end.memory == cuda::Copy2D::Host;
      return end.pitch < end.x + bytes || end.pitch > INT32_MAX
                 ? nullptr
                 : find(gpu, Address(isHosts ? end.host : end.device) + end.y * end.pitch + end.x,
                        (rows - 1) * end.pitch + bytes, isHosts ? Side::Host : Side::Device);
    };
    std::byte *source = start(from), *target = start(to);
    if (!source || !target)
      return Result::InvalidValue;
    const Result result = submit(stream, [=] {
      for (size_t row = 0; row < rows; row++)
        std::copy_n(source + row * from.pitch, bytes, target + row * to.pitch);
    });
    return from.memory == cuda::Copy2D::Host ? synchronize(stream) : result;
  });
}

OMPC_ENTRY cuMemcpyPeer(Address to, Context *, Address from, Context *, size_t bytes) {
  return cuMemcpyDtoD_v2(to, from, bytes);
}
OMPC_ENTRY cuMemcpyPeerAsync(Address to, Context *, Address from, Context *, size_t bytes,
                             Stream *stream) {
  return cuMemcpyDtoDAsync_v2(to, from, bytes, stream);
}

#define OMPC_FILL(bits)                                                                            \
  OMPC_ENTRY cuMemsetD##bits##_v2(Address to, uint##bits##_t value, size_t count) {                \
    return fill(to, 0, value, count, 1);                                                           \
  }                                                                                                \
  OMPC_ENTRY cuMemsetD##bits##Async(Address to, uint##bits##_t value, size_t count, Stream *on) {  \
    return fill(to, 0, value, count, 1, on);                                                       \
  }                                                                                                \
  OMPC_ENTRY cuMemsetD2D##bits##_v2(Address to, size_t pitch, uint##bits##_t value, size_t width,  \
                                    size_t rows) {                                                 \
    return fill(to, pitch, value, width, rows);                                                    \
  }                                                                                                \
  OMPC_ENTRY cuMemsetD2D##bits##Async(Address to, size_t pitch, uint##bits##_t value,              \
                                      size_t width, size_t rows, Stream *on) {                     \
    return fill(to, pitch, value, width, rows, on);                                                \
  }
OMPC_FILL(8)
OMPC_FILL(16)
OMPC_FILL(32)

// Managed memory is in one place, so advice on where to keep it changes nothing.
OMPC_ENTRY cuMemAdvise_v2() {
  return enqueue(nullptr, [] {});
}
OMPC_ALSO(cuMemPrefetchAsync_v2, cuMemAdvise_v2)

// These have one more argument at their end, a stream or flags, which makes no difference.
OMPC_ALSO(cuMemAllocAsync, cuMemAlloc_v2)
OMPC_ALSO(cuMemHostAlloc, cuMemAllocHost_v2)
OMPC_ALSO(cuMemFreeAsync, cuMemFree_v2)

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
