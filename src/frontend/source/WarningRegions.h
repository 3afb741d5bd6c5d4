// Remembers what `#pragma GCC diagnostic` asked for, and where. It goes by place and not by time,
// because a warning may be found long after the preprocessor has read past its line.
#pragma once

#include "frontend/source/SourceLocation.h"

#include <llvm/ADT/StringRef.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ompc {

class SourceManager;

enum class WarningLevel { Ignored, Warning, Error };

class WarningRegions {
public:
  explicit WarningRegions(const SourceManager &sources) : sources(sources) {}

  void set(SourceRange pragma, llvm::StringRef warning, WarningLevel level);
  void push() { pushed.push_back(current); }
  void pop(SourceRange pragma);

  std::optional<WarningLevel> levelAt(SourceLocation location, llvm::StringRef warning) const;

private:
  /// A setting, on top of all those that were in force before it.
  struct Setting {
    std::string warning;
    WarningLevel level;
    const Setting *earlier;
  };

  const Setting *settingAt(SourceLocation location) const;

  const SourceManager &sources;
  std::deque<Setting> settings;
  const Setting *current = nullptr;
  std::vector<const Setting *> pushed;
  std::map<uint32_t, const Setting *> fromOffset;
};

} // namespace ompc
