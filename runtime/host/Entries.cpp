// The host layer's front door: the calls that stubs make, and the device routines that it watches.
#include "host/DataEnvironment.h"
#include "host/Launch.h"
#include "host/Report.h"
#include "vgpu/Memory.h"

#include <cstring>
#include <dlfcn.h>
#include <strings.h>

/// Defined by each file that requires unified_shared_memory.
extern "C" [[gnu::weak]] const char __ompc_unified_memory;

using namespace ompc;

namespace {

Device *deviceNumbered(int64_t number) { return Device::numbered(number, __ompc_hosted_device); }

/// The device routines know no default device: to them -1 is the host.
Device *routineDevice(int number) { return number < 0 ? nullptr : deviceNumbered(number); }

bool isOffloadPolicy(const char *policy) {
  const char *setting = std::getenv("OMP_TARGET_OFFLOAD");
  return setting && strcasecmp(setting, policy) == 0;
}

/// The construct is about to stay on the host. That is fine if the program asked for it.
void noteAbsentDevice(const abi::Ident *place, int64_t number) {
  if (number == abi::InitialDevice)
    return;
  const int count = omp_get_num_devices();
  const std::string where = Place(place).text();
  if (number == abi::DefaultDevice)
    number = omp_get_default_device();
  if (count > 0 && number != count && number != -1)
    stop(where + ": error: there is no device " + std::to_string(number) +
         "; the devices are 0 to " + std::to_string(count - 1) + ", and " + std::to_string(count) +
         " is the host");
  if (count > 0 || isOffloadPolicy("disabled"))
    return;

  const std::string cause = "found no device that this program has code for; 'ompc --doctor' "
                            "shows what this machine has";
  if (isOffloadPolicy("mandatory"))
    stop(where + ": error: " + cause);
  static std::once_flag said;
  std::call_once(said, warn, where + ": warning: target regions run on the host: " + cause);
}

template <void (*Action)(const Construct &, const MapList &)>
void onData(const abi::Ident *place, int64_t number, const OffloadArrays &arrays) {
  if (Device *device = deviceNumbered(number))
    Action({*device, place}, MapList(arrays));
  else
    noteAbsentDevice(place, number);
}

/// An image finds runtime/vgpu among the global symbols, where a library that was opened with
/// RTLD_LOCAL, as Python opens them, has not put it.
[[gnu::constructor(101)]] void shareSymbols() {
  Dl_info self;
  if (dladdr(reinterpret_cast<void *>(shareSymbols), &self))
    dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

} // namespace

#define DATA_ENTRY(name, action)                                                                   \
  void __wrap_##name(const abi::Ident *place, int64_t device, uint32_t count, void **bases,        \
                     void **begins, int64_t *sizes, uint64_t *types, const char **names,           \
                     abi::Mapper **mappers) {                                                      \
    onData<action>(place, device, {count, bases, begins, sizes, types, names, mappers});           \
  }

extern "C" {

DATA_ENTRY(__tgt_target_data_begin_mapper, enterData)
DATA_ENTRY(__tgt_target_data_end_mapper, exitData)
DATA_ENTRY(__tgt_target_data_update_mapper, updateData)

int __wrap___tgt_target_kernel(const abi::Ident *place, int64_t number, int32_t, int32_t,
                               void *region, KernelArguments *arguments) {
  Device *device = deviceNumbered(number);
  if (device)
    launch({*device, place}, region, *arguments);
  else
    noteAbsentDevice(place, number);
  return device == nullptr;
}

/// For `use_device_ptr` and `use_device_addr`. What is not mapped keeps its host address.
void *__ompc_device_address(int64_t number, char *host) {
  Device *device = deviceNumbered(number);
  if (!device || !host)
    return host;
  if (char *found = device->find(host))
    return found;
  const std::lock_guard lock(device->mutex);
  const Mapping *mapping = device->mappingFrom(host);
  return mapping ? mapping->device - (mapping->host - host) : host;
}

/// libomptarget's host plugin says no, always.
int __wrap_omp_target_is_accessible(const void *memory, size_t bytes, int number) {
  const Device *device = routineDevice(number);
  if (device && device->kind == Device::Kind::Gpu)
    return __real_omp_target_is_accessible(memory, bytes, number);
  return !device || device->kind == Device::Kind::Cpu || &__ompc_unified_memory;
}

void *__wrap_omp_target_alloc(size_t bytes, int number) {
  void *memory = __real_omp_target_alloc(bytes, number < 0 ? omp_get_num_devices() : number);
  Device *device = routineDevice(number);
  if (memory && device) {
    if (device->kind == Device::Kind::VirtualGpu)
      vgpu::adopt(memory, bytes);
    publish(&HostObserver::allocatedByHand, *device, memory, bytes);
  }
  return memory;
}

void __wrap_omp_target_free(void *memory, int number) {
  if (Device *device = routineDevice(number); memory && device) {
    publish(&HostObserver::freedByHand, *device, memory);
    vgpu::disown(memory);
  }
  __real_omp_target_free(memory, number < 0 ? omp_get_num_devices() : number);
}

int __wrap_omp_target_memcpy(char *to, const char *from, size_t bytes, size_t toOffset,
                             size_t fromOffset, int toDevice, int fromDevice) {
  const int host = omp_get_num_devices();
  const Clock::time_point start = Clock::now();
  const int failure =
      __real_omp_target_memcpy(to, from, bytes, toOffset, fromOffset,
                               toDevice < 0 ? host : toDevice, fromDevice < 0 ? host : fromDevice);
  if (!failure)
    publish(&HostObserver::copiedByHand, routineDevice(toDevice), to + toOffset,
            routineDevice(fromDevice), from + fromOffset, bytes, start);
  return failure;
}
}
