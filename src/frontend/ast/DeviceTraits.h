// A machine, as context selectors see it (OpenMP 5.2, 7.1).
#pragma once

#include <string>
#include <vector>

namespace ompc {

struct DeviceTraits {
  static DeviceTraits host() { return {{"host", "cpu"}, {"x86_64", "x86"}, {}}; }

  std::vector<std::string> kinds, architectures, instructionSets;
};

} // namespace ompc
