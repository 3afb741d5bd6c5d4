// A loaded module: its functions, ready to execute, and the places of its variables.
#include "simulator/machine/Module.h"

#include "simulator/machine/Model.h"

namespace ompc::simulator {

unsigned Kernel::maxThreads() const {
  return std::min<uint64_t>(function->routine->maxThreads,
                            warpsWithRegisters(registers) * warpSize);
}

Module::~Module() {
  for (auto [variable, address] : addresses)
    memory.release(address, variable->managed ? Memory::Origin::Managed : Memory::Origin::Module);
}

std::vector<uint64_t> layOut(const std::vector<const Variable *> &variables) {
  std::vector<uint64_t> offsets = {0};
  for (const Variable *variable : variables) {
    offsets.back() = roundUp(offsets.back(), variable->alignment);
    offsets.push_back(offsets.back() + variable->bytes);
  }
  return offsets;
}

} // namespace ompc::simulator
