// Places in the user's text. SourceManager turns them into files, lines and columns.
#pragma once

#include <cstdint>

namespace ompc {

struct SourceLocation {
  /// Where the text is spelt, counted through all files as if they were one. 0 is nowhere.
  uint32_t offset = 0;
  /// The macro expansion whose body the text comes from, or 0 if the user wrote it in place.
  uint32_t expansion = 0;

  explicit operator bool() const { return offset != 0; }
  bool operator==(const SourceLocation &) const = default;
};

/// `end` is just past the last character.
struct SourceRange {
  SourceLocation begin, end;

  SourceRange through(SourceRange last) const { return {begin, last.end}; }
};

} // namespace ompc
