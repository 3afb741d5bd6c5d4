// Finds the entries of a GPU's driver, and starts it.
#include "backend/Gpu.h"
#include "support/Format.h"

#include <dlfcn.h>

namespace ompc {

Driver::Driver(void *library, bool isHip) : library(library), isHip(isHip) {
  const auto bind = [&]<class Entry>(Entry &entry, const char *inCuda, const char *inHip) {
    entry = reinterpret_cast<Entry>(find(isHip ? inHip : inCuda));
  };
  bind(init, "cuInit", "hipInit");
  bind(deviceCount, "cuDeviceGetCount", "hipGetDeviceCount");
  bind(deviceAttribute, "cuDeviceGetAttribute", "hipDeviceGetAttribute");
  bind(memoryInfo, "cuMemGetInfo_v2", "hipMemGetInfo");
  bind(allocate, "cuMemAlloc_v2", "hipMalloc");
  bind(allocateManaged, "cuMemAllocManaged", "hipMallocManaged");
  bind(release, "cuMemFree_v2", "hipFree");
  bind(allocateOnHost, "cuMemHostAlloc", "hipHostMalloc");
  bind(releaseOnHost, "cuMemFreeHost", "hipHostFree");
  bind(copy[0], "cuMemcpyHtoDAsync_v2", "hipMemcpyHtoDAsync");
  bind(copy[1], "cuMemcpyDtoHAsync_v2", "hipMemcpyDtoHAsync");
  bind(copy[2], "cuMemcpyDtoDAsync_v2", "hipMemcpyDtoDAsync");
  bind(unload, "cuModuleUnload", "hipModuleUnload");
  bind(findKernel, "cuModuleGetFunction", "hipModuleGetFunction");
  bind(findVariable, "cuModuleGetGlobal_v2", "hipModuleGetGlobal");
  bind(kernelAttribute, "cuFuncGetAttribute", "hipFuncGetAttribute");
  bind(occupancy, "cuOccupancyMaxActiveBlocksPerMultiprocessor",
       "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor");
  bind(setLimit, "cuCtxSetLimit", "hipDeviceSetLimit");
  bind(launch, "cuLaunchKernel", "hipModuleLaunchKernel");
  bind(createStream, "cuStreamCreate", "hipStreamCreateWithFlags");
  bind(wait, "cuStreamSynchronize", "hipStreamSynchronize");
}

void *Driver::find(const char *name) const {
  if (void *entry = dlsym(library, name))
    return entry;
  throw Failure{format("the GPU's driver is too old: it lacks {}", name)};
}

int Driver::start() const {
  int count = 0;
  Result result = init(0);
  result = result == Result::Success ? deviceCount(&count) : result;
  result = result == Result::Success && count == 0 ? Result::NoDevice : result;
  if (result != Result::Success)
    throw NoDevices{
        format("{} does not start: {}", isHip ? "AMD's HIP" : "NVIDIA's driver", describe(result)),
        result != Result::NoDevice};
  return count;
}

std::string Driver::describe(Result result) const {
  const char *text = nullptr;
  if (isHip)
    text = call<const char *>("hipGetErrorString", result);
  else
    call("cuGetErrorString", result, &text);
  return text ? text : format("error {}", int(result));
}

std::string Driver::nameOf(int device) const {
  char name[256] = "GPU";
  if (const char *entry = isHip ? "hipDeviceGetName" : "cuDeviceGetName"; dlsym(library, entry))
    call(entry, +name, int(sizeof name), device);
  return name;
}

} // namespace ompc
