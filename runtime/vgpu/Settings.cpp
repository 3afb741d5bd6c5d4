// Reads OMPC_VGPU.
#include "vgpu/Settings.h"

#include "support/Report.h"

namespace ompc::vgpu {

static bool apply(const std::string &word, Settings &settings) {
  if (word == "warp=32" || word == "warp=64") {
    settings.warpSize = word == "warp=32" ? 32 : 64;
    return true;
  }
  if (word == "cyclic")
    return settings.isCyclic = true;
  if (!word.starts_with("seed="))
    return word.empty();
  return (settings.seed = numberIn(word, "seed=")).has_value();
}

const Settings &settings() {
  static const Settings chosen = [] {
    Settings settings;
    for (const std::string &word : wordsOf("OMPC_VGPU"))
      if (!apply(word, settings))
        stop("ompc: error: OMPC_VGPU has '" + word +
             "'; it takes warp=32, warp=64, cyclic and seed=NUMBER, separated by commas");
    return settings;
  }();
  return chosen;
}

} // namespace ompc::vgpu
