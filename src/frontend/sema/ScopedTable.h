// A map from names to values in which an inner scope hides an outer one.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <vector>

namespace ompc {

template <class Value> class ScopedTable {
public:
  struct Entry {
    llvm::StringRef name;
    Value value;
    /// The number of the entry that this one hides. Entries count from 1.
    size_t hidden;
  };

  void push() { starts.push_back(entries.size()); }

  void pop() {
    for (; entries.size() > starts.back(); entries.pop_back())
      newest[entries.back().name] = entries.back().hidden;
    starts.pop_back();
  }

  void bind(llvm::StringRef name, Value value) {
    auto &slot = *newest.try_emplace(name).first;
    entries.push_back({slot.first(), value, slot.second});
    slot.second = entries.size();
  }

  /// Null if there is none. The pointer lasts until the next `bind`.
  Value *find(llvm::StringRef name) { return findAfter(0, name); }
  const Value *find(llvm::StringRef name) const {
    return const_cast<ScopedTable *>(this)->find(name);
  }
  Value *findInInnermost(llvm::StringRef name) { return findAfter(starts.back(), name); }

  /// Outermost first, hidden ones too.
  llvm::ArrayRef<Entry> all() const { return entries; }
  llvm::ArrayRef<Entry> innermost() const { return all().drop_front(starts.back()); }
  bool isOutermost() const { return starts.size() == 1; }

private:
  Value *findAfter(size_t start, llvm::StringRef name) {
    size_t number = newest.lookup(name);
    return number > start ? &entries[number - 1].value : nullptr;
  }

  std::vector<Entry> entries;
  std::vector<size_t> starts{0};
  llvm::StringMap<size_t> newest;
};

} // namespace ompc
