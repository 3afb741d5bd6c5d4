// An image on a GPU: its kernels, its variables, and the log through which it prints.
#pragma once

#include "backend/Gpu.h"

#include <span>

namespace ompc {

class GpuModule final : public Module {
public:
  GpuModule(Gpu &gpu, const abi::Image &image);
  ~GpuModule() override;

  char *variable(const std::string &name) override;
  Kernel kernel(const std::string &name) override;
  void launch(const Kernel &kernel, const Grid &grid, std::vector<void *> &arguments) override;
  uint32_t residentTeams(const Kernel &kernel, uint32_t threads) override;
  uint64_t heapBytes(uint64_t wanted) override { return gpu.heapBytes(wanted); }

private:
  void setLateValues();
  void connectLog();
  void connectHeap();
  void run(const Kernel &kernel, const Grid &grid, std::span<void *> arguments);

  Gpu &gpu;
  const Driver &driver;
  const Driver::Handle handle;
  std::optional<GpuLog> log;
};

} // namespace ompc
