// Reads OMPC_VGPU.
#include "vgpu/Settings.h"

#include "support/Report.h"

#include <charconv>
#include <ranges>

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
  const char *end = word.data() + word.size();
  const auto parsed =
      std::from_chars(word.data() + word.find('=') + 1, end, settings.seed.emplace());
  return parsed.ec == std::errc() && parsed.ptr == end;
}

const Settings &settings() {
  static const Settings chosen = [] {
    Settings settings;
    const char *text = std::getenv("OMPC_VGPU");
    for (const auto part : std::views::split(std::string_view(text ? text : ""), ','))
      if (const std::string word(part.begin(), part.end()); !apply(word, settings))
        stop("ompc: error: OMPC_VGPU has '" + word +
             "'; it takes warp=32, warp=64, cyclic and seed=NUMBER, separated by commas");
    return settings;
  }();
  return chosen;
}

} // namespace ompc::vgpu
