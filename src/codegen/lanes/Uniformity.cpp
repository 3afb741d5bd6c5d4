// A value varies if it depends on the lane. A branch on such a value parts the lanes, and each then
// runs alone through the smallest piece of the function that has one way in and one way out:
//
//   for (int k = 0; k < n; k++) {      // uniform
//     float x = a[k * n + lane];       // varies, by a stride of one element
//     if (x > 0)                       // the lanes part
//       sum += x;                      // apart
//   }                                  // together again
#include "codegen/lanes/Lanes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

namespace ompc::lanes {

using llvm::BasicBlock, llvm::Instruction, llvm::Value;

Blocks blocksBetween(BasicBlock *start, const BasicBlock *end) {
  Blocks blocks;
  for (size_t next = 0; next <= blocks.size(); ++next)
    for (BasicBlock *successor : llvm::successors(next ? blocks[next - 1] : start))
      if (successor != end)
        blocks.insert(successor);
  return blocks;
}

static bool isEnteredOnlyFrom(BasicBlock *start, const Blocks &blocks) {
  return !blocks.contains(start) && llvm::all_of(blocks, [&](BasicBlock *block) {
    return llvm::all_of(llvm::predecessors(block),
                        [&](BasicBlock *from) { return from == start || blocks.contains(from); });
  });
}

bool Uniformity::mayVary(const Instruction &instruction, bool followsStore) const {
  auto *block = const_cast<BasicBlock *>(instruction.getParent());
  const auto comesFromApart = [&](BasicBlock *from) {
    return apart.contains(from) || partings.contains(from);
  };
  // A uniform load comes before all that varies in its block, so it must not pass a store.
  return apart.contains(block) || instruction.mayHaveSideEffects() ||
         (instruction.mayReadFromMemory() && followsStore) ||
         (llvm::isa<llvm::PHINode>(instruction) &&
          llvm::any_of(llvm::predecessors(block), comesFromApart)) ||
         llvm::any_of(instruction.operand_values(), [&](auto *each) { return varies(each); });
}

Uniformity::Uniformity(llvm::Function &iteration, llvm::ArrayRef<llvm::WeakVH> seeds)
    : varying(seeds.begin(), seeds.end()) {
  const llvm::DominatorTree dominators(iteration);
  const llvm::PostDominatorTree postDominators(iteration);
  const auto part = [&](BasicBlock *start) {
    BasicBlock *end = postDominators[start]->getIDom()->getBlock();
    while (apart.contains(start) || !isEnteredOnlyFrom(start, blocksBetween(start, end))) {
      start = dominators[start]->getIDom()->getBlock();
      end = postDominators.findNearestCommonDominator(end,
                                                      postDominators[start]->getIDom()->getBlock());
    }
    partings[start] = end;
    apart.insert_range(blocksBetween(start, end));
  };

  for (size_t known = 0; std::exchange(known, varying.size()) != varying.size();) {
    for (BasicBlock *block : llvm::ReversePostOrderTraversal(&iteration)) {
      bool hasStored = false;
      for (const Instruction &instruction : *block) {
        if (mayVary(instruction, hasStored))
          varying.insert(&instruction);
        hasStored |= instruction.mayWriteToMemory();
      }
      if (varies(block->getTerminator()) && llvm::succ_size(block) > 1 && !apart.contains(block) &&
          !partings.contains(block)) {
        part(block);
        known = 0;
      }
    }
  }
  partings.remove_if([&](const auto &parting) { return apart.contains(parting.first); });
  findStrides(iteration);
}

std::optional<int64_t> Uniformity::strideOf(const Value *value) const {
  if (!varies(value))
    return 0;
  return strides.contains(value) ? std::optional(strides.at(value)) : std::nullopt;
}

/// The operands of a sum, each with its factor. Empty for any other instruction.
static llvm::SmallVector<std::pair<Value *, uint64_t>> termsOf(Instruction &sum) {
  using namespace llvm::PatternMatch;
  Value *a, *b;
  const llvm::APInt *constant;
  if (llvm::isa<llvm::CastInst>(sum))
    return {{sum.getOperand(0), 1}};
  if (match(&sum, m_AddLike(m_Value(a), m_Value(b))))
    return {{a, 1}, {b, 1}};
  if (match(&sum, m_Sub(m_Value(a), m_Value(b))))
    return {{a, 1}, {b, -1}};
  if (match(&sum, m_Mul(m_Value(a), m_APInt(constant))))
    return {{a, constant->trySExtValue().value_or(0)}};
  if (match(&sum, m_Shl(m_Value(a), m_APInt(constant))))
    return {{a, 1ULL << constant->getLimitedValue(63)}};

  auto *address = llvm::dyn_cast<llvm::GEPOperator>(&sum);
  llvm::SmallMapVector<Value *, llvm::APInt, 4> subscripts;
  llvm::APInt offset(64, 0);
  if (!address || !address->collectOffset(sum.getDataLayout(), 64, subscripts, offset))
    return {};
  llvm::SmallVector<std::pair<Value *, uint64_t>> terms{{address->getPointerOperand(), 1}};
  for (const auto &[subscript, bytes] : subscripts)
    terms.emplace_back(subscript, bytes.getZExtValue());
  return terms;
}

void Uniformity::findStrides(llvm::Function &iteration) {
  repeatable.insert(laneOf(iteration));
  strides[laneOf(iteration)] = 1;
  const auto isAtHand = [&](const Value *value) { return !varies(value) || isRepeatable(value); };
  for (BasicBlock *block : llvm::ReversePostOrderTraversal(&iteration)) {
    for (Instruction &each : *block) {
      if (!varies(&each) || apart.contains(block) || !each.getType()->isIntOrPtrTy() ||
          !llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::GetElementPtrInst>(each) ||
          each.isIntDivRem() || !llvm::all_of(each.operand_values(), isAtHand))
        continue;
      repeatable.insert(&each);
      const auto terms = termsOf(each);
      if (terms.empty() || !llvm::all_of(terms, [&](auto &term) { return strideOf(term.first); }))
        continue;
      uint64_t stride = 0;
      for (const auto &[term, factor] : terms)
        stride += strideOf(term).value_or(0) * factor;
      strides[&each] = stride;
    }
  }
}

} // namespace ompc::lanes
