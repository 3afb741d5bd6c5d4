// Addresses that always fault, given to a kernel in place of pointers that were never mapped.
#pragma once

#include <cstdint>
#include <vector>

namespace ompc {

class Traps {
public:
  /// `name` is the map entry's.
  char *add(const char *name) {
    names.push_back(name);
    return reinterpret_cast<char *>(First + names.size() * Spacing - Spacing / 2);
  }

  const char *nameAt(const void *address) const {
    const uintptr_t index = (reinterpret_cast<uintptr_t>(address) - First) / Spacing;
    return index < names.size() ? names[index] : nullptr;
  }

private:
  /// In Linux's own half of the address space, with room around each trap for any index.
  static constexpr uintptr_t First = 0xFFFF'9000'0000'0000, Spacing = 1ULL << 36;
  std::vector<const char *> names;
};

} // namespace ompc
