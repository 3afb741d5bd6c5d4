// A device as the host layer knows it: its kind, and the data that it holds.
#pragma once

#include "host/Libomptarget.h"

#include <map>
#include <mutex>
#include <vector>

namespace ompc {

/// Host memory that has a copy on a device.
struct Mapping {
  char *host = nullptr, *device = nullptr;
  int64_t size = 0;
  /// The pointer or array that the section was taken from; it may lie before the section.
  const char *base = nullptr;
  uint64_t references = 0;
  /// The list item and the construct that made the mapping.
  const char *name = nullptr;
  const abi::Ident *place = nullptr;
};

class Device {
public:
  enum class Kind { Gpu, VirtualGpu, Cpu };

  /// The device that a stub's number stands for, or null for the host and for no device at all.
  static Device *numbered(int64_t number, abi::HostedDevice hosted);

  /// Where a host address is on the device, or null.
  char *find(const void *host) const;

  // These need the mutex. The table mirrors libomptarget's, which gives no names or counts away.
  Mapping *mappingOf(const void *host);
  /// A mapping that was taken from `base`, but starts after it (OpenMP 5.2, 5.8.6).
  const Mapping *mappingFrom(const void *base) const;
  bool holdsCopyAt(const void *address) const;

  const int number;
  const Kind kind;
  std::mutex mutex;
  std::map<const char *, Mapping> mappings;

private:
  Device(int number, Kind kind) : number(number), kind(kind) {}
};

} // namespace ompc

/// Each program and shared library has its own, next to its images.
extern "C" [[gnu::visibility("hidden")]] const ompc::abi::HostedDevice __ompc_hosted_device;
