// An image on a GPU: its kernels, its variables, and the log through which it prints.
#pragma once

#include "backend/Gpu.h"
#include "backend/GpuLog.h"

namespace ompc {

class GpuModule final : public Module {
public:
  GpuModule(Gpu &gpu, const abi::Image &image);
  ~GpuModule() override;

  char *variable(const std::string &name) override;
  Kernel kernel(const std::string &name) override;
  void launch(const Kernel &kernel, const Grid &grid, std::vector<void *> &arguments) override;
  uint64_t heapBytes(uint64_t wanted) override { return gpu.heapBytes(wanted); }

private:
  void setLateValues();

  Gpu &gpu;
  const Driver &driver;
  const Driver::Handle handle;
  const bool hasDynamicStack, usesHeap;
  std::optional<GpuLog> log;
};

} // namespace ompc
