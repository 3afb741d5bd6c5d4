// A block is cut from the smallest gap that holds it, and neighbouring gaps are joined.
#include "backend/Pool.h"

#include "backend/Backend.h"

#include <utility>

namespace ompc {

/// A chunk's end stays unused, so blocks that lie side by side are always in one chunk.
constexpr size_t UsableBytes = Pool::ChunkBytes - Backend::Alignment;

void Pool::addGap(char *start, size_t bytes) {
  gaps[start] = bytes;
  gapsBySize.emplace(bytes, start);
}

void Pool::removeGap(char *start) { gapsBySize.erase({gaps.extract(start).mapped(), start}); }

void Pool::addChunk(char *chunk) {
  chunks.insert(chunk);
  addGap(chunk, UsableBytes);
}

bool Pool::owns(char *block) const {
  const auto after = chunks.upper_bound(block);
  return after != chunks.begin() && block < *std::prev(after) + ChunkBytes;
}

char *Pool::take(size_t bytes) {
  bytes = Backend::aligned(bytes);
  const auto best = gapsBySize.lower_bound({bytes, nullptr});
  if (best == gapsBySize.end())
    return nullptr;
  const auto [room, block] = *best;
  removeGap(block);
  if (room > bytes)
    addGap(block + bytes, room - bytes);
  return block;
}

char *Pool::giveBack(char *block, size_t bytes) {
  char *end = block + Backend::aligned(bytes);
  if (const auto next = gaps.find(end); next != gaps.end())
    removeGap(std::exchange(end, end + next->second));
  if (auto last = gaps.lower_bound(block);
      last != gaps.begin() && (--last, last->first + last->second == block))
    removeGap(block = last->first);
  // One empty chunk is kept.
  if (size_t(end - block) == UsableBytes && !gaps.empty() &&
      gapsBySize.rbegin()->first == UsableBytes)
    return chunks.extract(block).value();
  addGap(block, end - block);
  return nullptr;
}

} // namespace ompc
