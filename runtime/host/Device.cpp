// Loads a device's images, and finds its mappings by their addresses.
#include "host/Device.h"

#include "support/Format.h"

#include <set>
#include <span>

namespace ompc {

/// A copy of a name that outlives its library.
static const char *kept(std::string name) {
  static std::mutex mutex;
  static auto &names = *new std::set<std::string>;
  const std::lock_guard lock(mutex);
  return names.insert(std::move(name)).first->c_str();
}

const abi::Image *imageFor(Backend &backend, const abi::Program &program) {
  const abi::Image *best = nullptr;
  unsigned highest = 0;
  for (const abi::Image &image : std::span(program.images, program.imageCount))
    if (const unsigned suitability = backend.suitability(image); suitability > highest) {
      best = &image;
      highest = suitability;
    }
  return best;
}

void Device::load(const abi::Program &program, int deviceCount) {
  const auto [entry, isNew] = modules.try_emplace(&program);
  const abi::Image *image = isNew ? imageFor(*backend, program) : nullptr;
  if (!image)
    return;
  if (hasUnifiedMemory && !backend->capacity.reachesHost)
    throw Failure{format("the program requires unified_shared_memory, and device {} cannot reach "
                         "the host's memory",
                         number)};
  const std::shared_ptr<Module> module = entry->second = backend->load(*image);

  if (char *place = module->variable("__omp_rtl_device_environment")) {
    const char *debugKinds = std::getenv("LIBOMPTARGET_DEVICE_RTL_DEBUG");
    const abi::DeviceEnvironment environment{.debugKinds =
                                                 uint32_t(debugKinds ? std::atoi(debugKinds) : 0),
                                             .deviceCount = uint32_t(deviceCount),
                                             .deviceNumber = uint32_t(number),
                                             .clockFrequency = backend->clockFrequency};
    backend->copy(place, &environment, sizeof environment, Direction::ToDevice);
  }
  for (const abi::OffloadEntry &each : std::span(program.entries, program.entriesEnd)) {
    if (each.isKernel())
      regions[each.address] = {each.name, &program, {module}};
    if (char *pair = each.isIndirectFunction() ? module->variable(each.name) : nullptr)
      backend->copy(pair, &each.address, sizeof each.address, Direction::ToDevice);
    char *variable = each.isVariable() ? module->variable(each.name) : nullptr;
    if (!variable)
      continue;
    mappings.try_emplace(each.address, Mapping{each.address, variable, int64_t(each.bytes),
                                               each.address, Mapping::Permanent});
    // Such a variable is only a pointer to the host's.
    if (hasUnifiedMemory && std::string_view(each.name).ends_with(abi::LinkPointerSuffix))
      backend->copy(variable, each.address, each.bytes, Direction::ToDevice);
  }
}

void Device::unload(const abi::Program &program) {
  if (!modules.erase(&program))
    return;
  for (const abi::OffloadEntry &each : std::span(program.entries, program.entriesEnd)) {
    regions.erase(each.address);
    if (each.isVariable())
      mappings.erase(each.address);
  }
  // What the library has mapped stays.
  for (auto &[host, mapping] : mappings) {
    mapping.name = mapping.name ? kept(mapping.name) : nullptr;
    mapping.place = nullptr;
  }
}

const LoadedKernel *Device::kernelFor(const void *region) {
  const auto found = regions.find(region);
  if (found == regions.end())
    return nullptr;
  auto &[name, program, loaded] = found->second;
  if (loaded.kernel.handle)
    return &loaded;
  loaded.kernel = loaded.module->kernel(name);
  if (const std::string version = name + std::string(abi::DistinctSuffix);
      loaded.module->variable(version + "_kernel_environment"))
    loaded.distinct = loaded.module->kernel(version);
  for (const abi::OffloadEntry &each : std::span(program->entries, program->entriesEnd))
    if (each.implicitMap && !hasUnifiedMemory &&
        loaded.module->variable(abi::needOf(name, each.name)))
      loaded.implicitEntries.push_back(&each);
  return &loaded;
}

Mapping *Device::mappingOf(const void *host) {
  return overlapping(static_cast<const char *>(host), 0);
}

Mapping *Device::overlapping(const char *host, int64_t size) {
  const auto after = mappings.upper_bound(host);
  if (after != mappings.begin() && host < std::prev(after)->second.end())
    return &std::prev(after)->second;
  return after != mappings.end() && after->first < host + size ? &after->second : nullptr;
}

Mapping *Device::mappingFrom(const void *base) {
  const auto after = mappings.upper_bound(static_cast<const char *>(base));
  return after != mappings.end() && after->second.base <= base ? &after->second : nullptr;
}

char *Device::find(const void *host) const {
  const Mapping *mapping = const_cast<Device *>(this)->mappingOf(host);
  return mapping ? mapping->translate(host) : nullptr;
}

} // namespace ompc
