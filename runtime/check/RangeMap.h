// Values by the ranges of addresses that they stand for, no two of which overlap.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <ranges>

namespace ompc::check {

struct Range {
  char *end() const { return begin + size; }
  bool contains(const char *address) const { return uint64_t(address - begin) < size; }
  bool contains(Range other) const { return other.begin >= begin && other.end() <= end(); }
  Range operator&(Range other) const {
    char *first = std::max(begin, other.begin), *last = std::min(end(), other.end());
    return {first, first < last ? uint64_t(last - first) : 0};
  }

  char *begin = nullptr;
  uint64_t size = 0;
};

template <class Value> class RangeMap {
public:
  struct Entry {
    Range range;
    Value value;
  };

  /// Takes the place of all that it overlaps.
  void insert(Range range, Value value) {
    erase(range);
    entries.emplace(range.begin, Entry{range, std::move(value)});
  }

  void erase(Range range) {
    entries.erase(firstFrom(range.begin), entries.lower_bound(range.end()));
  }

  Entry *find(const char *address) {
    const auto found = firstFrom(address);
    return found != entries.end() && found->first <= address ? &found->second : nullptr;
  }

  auto overlapping(Range range) {
    return std::ranges::subrange(firstFrom(range.begin), entries.lower_bound(range.end())) |
           std::views::values;
  }

  auto all() { return entries | std::views::values; }

  /// The part of `range` around an address that is in no entry.
  Range gapAround(const char *address, Range range) {
    const auto after = entries.upper_bound(address);
    char *first = range.begin, *last = range.end();
    if (after != entries.end())
      last = std::min(last, after->second.range.begin);
    if (after != entries.begin())
      first = std::max(first, std::prev(after)->second.range.end());
    return {first, uint64_t(last - first)};
  }

private:
  auto firstFrom(const char *address) {
    const auto after = entries.upper_bound(address);
    const bool isInside =
        after != entries.begin() && std::prev(after)->second.range.contains(address);
    return isInside ? std::prev(after) : after;
  }

  std::map<const char *, Entry> entries;
};

} // namespace ompc::check
