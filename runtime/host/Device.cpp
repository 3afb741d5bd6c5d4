// Finds devices by their numbers, and mappings by their addresses.
#include "host/Device.h"

#include <algorithm>
#include <atomic>

namespace ompc {

static Device::Kind kindOf(int number, int count, abi::HostedDevice hosted) {
  // The host plugin offers four devices. Its image is registered last, so they come last.
  constexpr int HostPluginDevices = 4;
  if (hosted == abi::HostedDevice::None || number < count - HostPluginDevices)
    return Device::Kind::Gpu;
  return hosted == abi::HostedDevice::Cpu ? Device::Kind::Cpu : Device::Kind::VirtualGpu;
}

Device *Device::numbered(int64_t number, abi::HostedDevice hosted) {
  constexpr int64_t MaxDevices = 256;
  static std::atomic<Device *> known[MaxDevices];
  if (number == abi::DefaultDevice)
    number = omp_get_default_device();
  if (number < 0 || number >= MaxDevices)
    return nullptr;
  if (Device *device = known[number])
    return device;

  static std::mutex discovery;
  const std::lock_guard lock(discovery);
  if (const int count = omp_get_num_devices(); number < count && !known[number])
    known[number] = new Device(int(number), kindOf(int(number), count, hosted));
  return known[number];
}

char *Device::find(const void *host) const {
  return host ? static_cast<char *>(omp_get_mapped_ptr(host, number)) : nullptr;
}

Mapping *Device::mappingOf(const void *host) {
  const auto after = mappings.upper_bound(static_cast<const char *>(host));
  if (after == mappings.begin())
    return nullptr;
  Mapping &mapping = std::prev(after)->second;
  return host < mapping.host + mapping.size ? &mapping : nullptr;
}

const Mapping *Device::mappingFrom(const void *base) const {
  const auto after = mappings.upper_bound(static_cast<const char *>(base));
  return after != mappings.end() && after->second.base <= base ? &after->second : nullptr;
}

bool Device::holdsCopyAt(const void *address) const {
  return std::ranges::any_of(mappings, [&](const auto &entry) {
    const Mapping &mapping = entry.second;
    return address >= mapping.device - (mapping.host - mapping.base) &&
           address <= mapping.device + mapping.size;
  });
}

} // namespace ompc
