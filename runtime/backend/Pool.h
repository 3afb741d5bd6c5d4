// Keeps the books of a GPU's small blocks, which are cut from a few large ones. A driver takes long
// to allocate a block, and waits for all kernels before it frees one.
#pragma once

#include <cstddef>
#include <map>
#include <set>

namespace ompc {

class Pool {
public:
  static constexpr size_t LargestBlock = 128 << 10, ChunkBytes = 2 << 20;

  /// Null if it needs another chunk. Blocks that are taken in a row tend to lie side by side.
  char *take(size_t bytes);
  void addChunk(char *chunk);
  bool owns(char *block) const;
  /// Returns a chunk that the pool has no more use for, or null.
  char *giveBack(char *block, size_t bytes);

private:
  void addGap(char *start, size_t bytes);
  void removeGap(char *start);

  std::set<char *> chunks;
  std::map<char *, size_t> gaps;
  std::set<std::pair<size_t, char *>> gapsBySize;
};

} // namespace ompc
