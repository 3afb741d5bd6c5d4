// The variations of the virtual GPU that OMPC_VGPU asks for.
#pragma once

#include <cstdint>
#include <optional>

namespace ompc::vgpu {

struct Settings {
  uint32_t warpSize = 32;
  /// Deal iterations one by one, as on a GPU. A CPU's caches prefer blocks.
  bool isCyclic = false;
  /// Run threads and teams in a shuffled order, the same for the same seed.
  std::optional<uint64_t> seed;
};

const Settings &settings();

} // namespace ompc::vgpu
