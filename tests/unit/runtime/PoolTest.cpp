// The pool of a GPU's small blocks.
#include "backend/Pool.h"

#include "backend/Backend.h"

#include <doctest/doctest.h>

#include <random>

using namespace ompc;

TEST_CASE("a pool's blocks never overlap, and all its chunks but one go back") {
  std::mt19937 random(1);
  Pool pool;
  std::map<char *, size_t> live;
  std::set<char *> chunks;
  const auto giveBackOne = [&] {
    const auto block = live.extract(std::next(live.begin(), random() % live.size()));
    if (char *chunk = pool.giveBack(block.key(), block.mapped()))
      REQUIRE(chunks.erase(chunk));
  };
  for (uintptr_t round = 1; round < 3000; ++round) {
    const size_t bytes = 1 + random() % (round % 4 ? 1000 : Pool::LargestBlock);
    char *block = pool.take(bytes);
    if (!block) {
      pool.addChunk(*chunks.insert(reinterpret_cast<char *>(round * Pool::ChunkBytes)).first);
      block = pool.take(bytes);
    }
    REQUIRE(reinterpret_cast<uintptr_t>(block) % Backend::Alignment == 0);
    REQUIRE((pool.owns(block) && pool.owns(block + bytes - 1)));
    const auto [place, isNew] = live.emplace(block, bytes);
    REQUIRE(isNew);
    if (place != live.begin())
      REQUIRE(std::prev(place)->second <= size_t(block - std::prev(place)->first));
    if (std::next(place) != live.end())
      REQUIRE(bytes <= size_t(std::next(place)->first - block));
    if (random() % 3 == 0)
      giveBackOne();
  }
  CHECK(chunks.size() > 2);
  while (!live.empty())
    giveBackOne();
  CHECK(chunks.size() == 1);
}
