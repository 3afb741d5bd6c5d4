// Gives each of PTX's unlimited registers a row. Few rows keep many warps in the host's caches.
#include "simulator/ptx/Flow.h"

#include <algorithm>
#include <utility>

namespace ompc::simulator {
namespace {

/// The stretch of the code outside which a register holds nothing that is read.
struct Life {
  size_t first = SIZE_MAX, last = 0;
  std::vector<size_t> readIn, writtenIn; ///< Blocks that read the value they get, or replace it.

  void include(size_t position) {
    first = std::min(first, position);
    last = std::max(last, position);
  }
};

std::vector<Life> findLives(const Function &function,
                            const std::vector<VirtualRegister> &registers) {
  Flow flow(function.code);
  std::vector<Life> lives(registers.size());
  for (size_t i = 0; i < function.code.size(); i++) {
    const Instruction &instruction = function.code[i];
    size_t block = flow.blockOf[i];
    auto read = [&](Slot slot) {
      if (slot < 0)
        return;
      Life &life = lives[slot];
      life.include(i);
      if (life.writtenIn.empty() || life.writtenIn.back() != block)
        life.readIn.push_back(block);
    };
    std::ranges::for_each(instruction.inputs, read);
    read(instruction.guard.value_or(-1));
    for (Slot slot : instruction.outputs) {
      lives[slot].include(i);
      if (!instruction.guard || registers[slot].temporary)
        lives[slot].writtenIn.push_back(block);
    }
  }
  // Walk back from each reading to the writings that it may see.
  std::vector<const Life *> reached(flow.blocks.size());
  for (Life &life : lives)
    while (!life.readIn.empty()) {
      size_t block = life.readIn.back();
      life.readIn.pop_back();
      if (std::exchange(reached[block], &life) == &life)
        continue;
      life.include(flow.blocks[block].begin);
      for (size_t before : flow.blocks[block].predecessors) {
        life.include(flow.blocks[before].end - 1);
        if (!std::ranges::binary_search(life.writtenIn, before))
          life.readIn.push_back(before);
      }
    }
  return lives;
}

} // namespace

void assignRows(Function &function, const std::vector<VirtualRegister> &registers) {
  std::vector<Life> lives = findLives(function, registers);
  std::vector<std::vector<Slot>> born(function.code.size()), dead(born);
  for (size_t slot = 0; slot < lives.size(); slot++)
    if (lives[slot].first != SIZE_MAX) {
      born[lives[slot].first].push_back(slot);
      dead[lives[slot].last].push_back(slot);
    }

  auto words = [&](Slot slot) {
    return registers[slot].temporary ? 0 : (registers[slot].bits + 24) / 32;
  };
  std::vector<Slot> rowOf(registers.size()), vacant;
  auto rename = [&](Slot &slot) { slot = slot < 0 ? slot : rowOf[slot]; };
  unsigned liveWords = 0;
  for (size_t i = 0; i < function.code.size(); i++) {
    for (Slot slot : born[i]) {
      if (vacant.empty())
        vacant.push_back(function.rows++);
      rowOf[slot] = vacant.back();
      vacant.pop_back();
      liveWords += words(slot);
    }
    for (Slot slot : dead[i]) {
      vacant.push_back(rowOf[slot]);
      liveWords -= words(slot);
    }
    function.registers = std::max(function.registers, liveWords);
    Instruction &instruction = function.code[i];
    std::ranges::for_each(instruction.inputs, rename);
    std::ranges::for_each(instruction.outputs, rename);
    if (instruction.guard)
      rename(*instruction.guard);
  }
}

} // namespace ompc::simulator
