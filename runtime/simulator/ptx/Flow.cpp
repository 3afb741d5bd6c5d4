// Finds a function's basic blocks, and orders them so that lanes that part meet again.
#include "simulator/ptx/Flow.h"

#include <algorithm>

namespace ompc::simulator {

Flow::Flow(const std::vector<Instruction> &code) {
  std::vector<bool> starts(code.size() + 1);
  starts[0] = true;
  for (size_t i = 0; i < code.size(); i++) {
    for (size_t target : code[i].targets)
      starts[target] = true;
    if (code[i].diverts)
      starts[i + 1] = true;
  }
  for (size_t i = 0; i < code.size(); i++) {
    if (starts[i])
      blocks.push_back({i});
    blocks.back().end = i + 1;
    blocks.back().fallsThrough = !code[i].diverts || code[i].guard;
    blockOf.push_back(blocks.size() - 1);
  }
  for (size_t b = 0; b < blocks.size(); b++) {
    for (size_t target : code[blocks[b].end - 1].targets)
      blocks[b].successors.push_back(blockOf[target]);
    if (blocks[b].fallsThrough)
      blocks[b].successors.push_back(b + 1);
    for (size_t successor : blocks[b].successors)
      blocks[successor].predecessors.push_back(b);
  }
}

namespace {

constexpr size_t none = SIZE_MAX;

/// The reachable blocks, each before its successors except where a loop closes.
std::vector<size_t> reversePostorder(const Flow &flow) {
  std::vector<size_t> order, visited(flow.blocks.size(), none), stack = {0};
  visited[0] = 0;
  while (!stack.empty()) {
    size_t block = stack.back();
    const std::vector<size_t> &successors = flow.blocks[block].successors;
    if (visited[block] == successors.size()) {
      order.push_back(block);
      stack.pop_back();
    } else if (size_t next = successors[visited[block]++]; visited[next] == none) {
      visited[next] = 0;
      stack.push_back(next);
    }
  }
  std::ranges::reverse(order);
  return order;
}

/// A function's loops, each known by the block at its head.
struct Loops {
  explicit Loops(const Flow &flow)
      : order(reversePostorder(flow)), rank(flow.blocks.size(), none), around(rank),
        isHead(rank.size()) {
    for (size_t i = 0; i < order.size(); i++)
      rank[order[i]] = i;
    // Inner loops come later in the order, so they are found first.
    for (size_t head : std::vector(order.rbegin(), order.rend())) {
      std::vector<size_t> work = flow.blocks[head].predecessors;
      while (!work.empty()) {
        size_t block = work.back();
        work.pop_back();
        if (rank[block] == none || rank[block] < rank[head])
          continue;
        isHead[head] = true;
        while (around[block] != none)
          block = around[block];
        if (block == head)
          continue;
        around[block] = head;
        const std::vector<size_t> &before = flow.blocks[block].predecessors;
        work.insert(work.end(), before.begin(), before.end());
      }
    }
  }

  std::vector<size_t> order, rank;
  std::vector<size_t> around; ///< The innermost loop that holds a block, other than its own.
  std::vector<bool> isHead;
};

/// The pieces of the code in their new order. Piece 2b is block b, and 2b+1 ends the loop at b.
std::vector<size_t> piecesInOrder(const Loops &loops) {
  std::vector<std::vector<size_t>> members(loops.rank.size());
  std::vector<size_t> stack, pieces;
  for (size_t block : std::vector(loops.order.rbegin(), loops.order.rend()))
    (loops.around[block] == none ? stack : members[loops.around[block]]).push_back(2 * block);
  while (!stack.empty()) {
    size_t piece = pieces.emplace_back(stack.back());
    stack.pop_back();
    if (piece % 2 == 0 && loops.isHead[piece / 2]) {
      stack.push_back(piece + 1);
      stack.insert(stack.end(), members[piece / 2].begin(), members[piece / 2].end());
    }
  }
  return pieces;
}

} // namespace

void orderForConvergence(Function &function, Handler jump, Handler again) {
  Flow flow(function.code);
  Loops loops(flow);
  std::vector<size_t> pieces = piecesInOrder(loops), start(2 * flow.blocks.size());
  std::vector<Instruction> code;
  auto jumpTo = [&](Handler run, size_t piece) {
    code.push_back({.run = run,
                    .targets = {piece},
                    .diverts = true,
                    .line = code.back().line,
                    .source = code.back().source});
  };
  for (size_t i = 0; i < pieces.size(); i++) {
    size_t b = pieces[i] / 2;
    start[pieces[i]] = code.size();
    if (pieces[i] % 2) {
      jumpTo(again, 2 * b);
      continue;
    }
    // Lanes that go round again wait at the loop's end for those that are still in its body.
    auto pieceFor = [&](size_t to) { return 2 * to + (loops.rank[to] <= loops.rank[b]); };
    const BasicBlock &block = flow.blocks[b];
    std::move(&function.code[block.begin], function.code.data() + block.end,
              std::back_inserter(code));
    for (size_t &target : code.back().targets)
      target = pieceFor(flow.blockOf[target]);
    if (block.fallsThrough && (i + 1 == pieces.size() || pieces[i + 1] != pieceFor(b + 1)))
      jumpTo(jump, pieceFor(b + 1));
  }
  for (Instruction &instruction : code)
    for (size_t &target : instruction.targets)
      target = start[target];
  function.code = std::move(code);
}

} // namespace ompc::simulator
