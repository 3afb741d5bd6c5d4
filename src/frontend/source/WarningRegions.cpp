// Finds the `#pragma GCC diagnostic` that governs a place.
#include "frontend/source/WarningRegions.h"

#include "frontend/source/SourceManager.h"

namespace ompc {

void WarningRegions::set(SourceRange pragma, llvm::StringRef warning, WarningLevel level) {
  settings.push_back({warning.str(), level, current});
  current = &settings.back();
  fromOffset[sources.outermost(pragma).begin.offset] = current;
}

void WarningRegions::pop(SourceRange pragma) {
  current = pushed.empty() ? nullptr : pushed.back();
  if (!pushed.empty())
    pushed.pop_back();
  // From the end, so that a macro that pushes, sets and pops covers its own use.
  fromOffset[sources.outermost(pragma).end.offset] = current;
}

/// The nearest pragma above in the same file, or else above the #include of that file.
const WarningRegions::Setting *WarningRegions::settingAt(SourceLocation location) const {
  location = sources.outermost({location, location}).begin;
  for (; location; location = sources.file(location).includedAt) {
    auto after = fromOffset.upper_bound(location.offset);
    if (after != fromOffset.begin() && std::prev(after)->first >= sources.file(location).start)
      return std::prev(after)->second;
  }
  return nullptr;
}

std::optional<WarningLevel> WarningRegions::levelAt(SourceLocation location,
                                                    llvm::StringRef warning) const {
  for (const Setting *setting = settingAt(location); setting; setting = setting->earlier)
    if (setting->warning == warning)
      return setting->level;
  return std::nullopt;
}

} // namespace ompc
