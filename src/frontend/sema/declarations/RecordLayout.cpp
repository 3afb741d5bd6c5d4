// The layout rules of the System V ABI (3.1.2), with gcc's `packed`, `aligned` and `#pragma pack`.
#include "frontend/sema/RecordLayout.h"

#include <llvm/Support/MathExtras.h>

namespace ompc {

static uint64_t capped(uint64_t alignment, uint64_t packing) {
  return packing ? std::min(alignment, packing) : alignment;
}

static uint64_t alignmentOf(const MemberToPlace &member, uint64_t packing) {
  // For a bit-field, the pragma overrides the attribute.
  bool isPacked = member.isPacked && !(member.field.bitWidth && packing);
  return capped(std::max(isPacked ? 1 : member.field.type.alignment(), member.alignment), packing);
}

/// In bits, given the first one that is free.
static uint64_t startOfBitField(const MemberToPlace &member, uint64_t free, uint64_t packing) {
  QualType type = member.field.type;
  uint64_t width = *member.field.bitWidth, unit = type.alignment() * 8;
  if (width == 0)
    return llvm::alignTo(free, std::max(unit, member.alignment * 8));
  if (member.alignment)
    free = llvm::alignTo(free, capped(member.alignment, packing) * 8);
  bool mayStraddle = member.isPacked || packing;
  bool wouldStraddle = free % unit + width > type->size() * 8;
  return wouldStraddle && !mayStraddle ? llvm::alignTo(free, unit) : free;
}

void layOut(RecordType &record, llvm::ArrayRef<MemberToPlace> members, uint64_t alignment,
            uint64_t packing) {
  uint64_t usedBits = 0;
  record.byteAlignment = std::max<uint64_t>(alignment, 1);
  for (const MemberToPlace &member : members) {
    Field &field = record.fields.emplace_back(member.field);
    uint64_t free = record.isUnion ? 0 : usedBits, own = alignmentOf(member, packing);
    uint64_t start =
        field.bitWidth ? startOfBitField(member, free, packing) : llvm::alignTo(free, own * 8);
    field.offset = start / 8;
    field.bitOffset = start % 8;
    usedBits =
        std::max(usedBits, start + (field.bitWidth ? *field.bitWidth : field.type->size() * 8));
    bool isPadding = field.bitWidth && field.name.empty();
    if (!isPadding)
      record.byteAlignment = std::max(record.byteAlignment, own);
  }
  record.byteSize = llvm::alignTo(llvm::divideCeil(usedBits, 8), record.byteAlignment);
}

} // namespace ompc
