// The driver API: initialization, errors, and what a device says of itself.
#include "simulator/driver/Gpu.h"
#include "support/Format.h"

#include <algorithm>
#include <charconv>
#include <dlfcn.h>
#include <ranges>

namespace ompc::simulator {
namespace {

constexpr int apiVersion = 13000;

bool applySetting(std::string_view word) {
  if (auto *model = std::ranges::find(models, word, &Model::name); model != std::end(models))
    settings().model = *model;
  else if (word.starts_with("seed="))
    return std::from_chars(word.begin() + 5, word.end(), settings().seed.emplace()) ==
           std::from_chars_result{word.end(), {}};
  else if (word == "count")
    settings().counts = true;
  else
    return word == "1";
  return true;
}

Result readSettings() {
  const char *value = getenv("OMPC_SIMULATE");
  for (auto part : std::views::split(std::string_view(value ? value : ""), ','))
    if (std::string word(part.begin(), part.end()); !applySetting(word)) {
      fprintf(stderr,
              "error: OMPC_SIMULATE has the word '%s'\nnote: give it 1, or a model (v100, t4, a100 "
              "or h100), seed=NUMBER and count with commas between them\n",
              word.c_str());
      return Result::InvalidValue;
    }
  settings().state = Result::Success;
  // So does NVIDIA's driver end: before the handlers that are older, and before all destructors.
  std::atexit([] { settings().state = Result::Deinitialized; });
  return Result::Success;
}

template <class Entry> Result withDevice(int device, Entry entry) {
  if (settings().state != Result::Success)
    return settings().state;
  return device == 0 ? entry(settings().model) : Result::InvalidDevice;
}

int attributeOf(const Model &model, cuda::DeviceAttribute attribute) {
  using enum cuda::DeviceAttribute;
  const std::map<cuda::DeviceAttribute, unsigned> values = {
      {MaxThreadsPerBlock, maxThreadsPerBlock},
      {MaxBlockX, largestBlock[0]},
      {MaxBlockY, largestBlock[1]},
      {MaxBlockZ, largestBlock[2]},
      {MaxGridX, largestGrid[0]},
      {MaxGridY, largestGrid[1]},
      {MaxGridZ, largestGrid[2]},
      {MaxSharedPerBlock, defaultSharedPerBlock},
      {ConstantMemory, 64 << 10},
      {WarpSize, warpSize},
      {MaxPitch, INT32_MAX},
      {MaxRegistersPerBlock, registersPerMultiprocessor},
      {ClockRate, model.megahertz * 1000},
      {Multiprocessors, model.multiprocessors},
      {CanMapHostMemory, 1},
      {L2Size, model.l2Bytes},
      {MaxThreadsPerMultiprocessor, model.threads},
      {UnifiedAddressing, 1},
      {CapabilityMajor, model.capability / 10},
      {CapabilityMinor, model.capability % 10},
      {MaxSharedPerMultiprocessor, model.sharedBytes},
      {MaxRegistersPerMultiprocessor, registersPerMultiprocessor},
      {ManagedMemory, 1},
      {PageableMemoryAccess, settings().unifiedMemory},
      {ConcurrentManagedAccess, 1},
      {CooperativeLaunch, 1},
      {MaxSharedPerBlockOptIn, model.sharedBytes - model.sharedReserved},
      {MaxBlocksPerMultiprocessor, model.blocks},
      {ReservedSharedPerBlock, model.sharedReserved}};
  // The others are features and sizes of what the simulator does not have.
  return values.contains(attribute) ? values.at(attribute) : 0;
}

Result describe(Result result, const char **place, bool asName) {
  switch (result) {
#define OMPC_CASE(enumerator, number, name, text)                                                  \
  case Result::enumerator:                                                                         \
    return give(place, !asName ? text : number ? "CUDA_ERROR_" name : "CUDA_" name);
    OMPC_CUDA_RESULTS(OMPC_CASE)
  }
  give(place, nullptr);
  return Result::InvalidValue;
}

} // namespace

Settings &settings() {
  static auto *instance = new Settings; // The program's last destructor may still call.
  return *instance;
}

// NVIDIA's driver lacks these two entries.

OMPC_ENTRY ompcSimulatorObserve(ObserversFor *observersFor) {
  return give(&settings().observersFor, observersFor);
}

/// Before cuInit, this says what the program was built for:
/// the model is then the latest that is not newer, unless OMPC_SIMULATE names one.
OMPC_ENTRY ompcSimulatorPrepare(unsigned capability, bool unifiedMemory) {
  settings().unifiedMemory |= unifiedMemory;
  if (settings().state != Result::NotInitialized)
    return Result::Success;
  Model &chosen = settings().model = models[0];
  for (const Model &model : models)
    chosen = model.capability <= capability ? model : chosen;
  chosen.capability = std::max(chosen.capability, capability);
  return Result::Success;
}

OMPC_ENTRY cuInit(unsigned flags) {
  static const Result result = readSettings();
  return flags                       ? Result::InvalidValue
         : result == Result::Success ? settings().state.load()
                                     : result;
}

OMPC_ENTRY cuDriverGetVersion(int *version) { return give(version, apiVersion); }
OMPC_ENTRY cuGetErrorName(Result result, const char **name) { return describe(result, name, true); }
OMPC_ENTRY cuGetErrorString(Result result, const char **text) {
  return describe(result, text, false);
}

OMPC_ENTRY cuGetProcAddress_v2(const char *name, void **entry, int, uint64_t, int *status) {
  Dl_info self;
  dladdr(reinterpret_cast<void *>(readSettings), &self);
  void *library = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD), *found = nullptr;
  for (const char *version : {"_v4", "_v2", ""})
    if (!found && std::string_view(name).starts_with("cu"))
      found = dlsym(library, (std::string(name) + version).c_str());
  give(status, !found);
  return give(entry, found);
}

OMPC_ENTRY cuDeviceGetCount(int *count) {
  return withDevice(0, [&](const Model &) { return give(count, 1); });
}

OMPC_ENTRY cuDeviceGet(int *device, int ordinal) {
  return withDevice(ordinal, [&](const Model &) { return give(device, 0); });
}

OMPC_ENTRY cuDeviceGetName(char *name, int length, int device) {
  return withDevice(device, [&](const Model &model) {
    if (!name || length <= 0)
      return Result::InvalidValue;
    snprintf(name, length, "simulated %s", model.title.data());
    return Result::Success;
  });
}

OMPC_ENTRY cuDeviceGetUuid_v2(std::array<char, 16> *uuid, int device) {
  return withDevice(device, [&](const Model &) { return give(uuid, {"ompc simulator"}); });
}
OMPC_ALSO(cuDeviceGetUuid, cuDeviceGetUuid_v2)

OMPC_ENTRY cuDeviceTotalMem_v2(size_t *bytes, int device) {
  return withDevice(device, [&](const Model &model) { return give(bytes, model.memoryBytes()); });
}

OMPC_ENTRY cuDeviceGetAttribute(int *value, cuda::DeviceAttribute attribute, int device) {
  return withDevice(device, [&](const Model &model) {
    return int(attribute) > 0 ? give(value, attributeOf(model, attribute)) : Result::InvalidValue;
  });
}

OMPC_ENTRY cuDeviceCanAccessPeer(int *can, int device, int peer) {
  return withDevice(device | peer, [&](const Model &) { return give(can, 0); });
}

} // namespace ompc::simulator
