// Places the members of a struct or union, as gcc does under the x86-64 System V ABI.
#pragma once

#include "frontend/ast/Type.h"

#include <llvm/ADT/ArrayRef.h>

namespace ompc {

struct MemberToPlace {
  Field field;
  /// From _Alignas or an attribute; 0 leaves the type's own.
  uint64_t alignment = 0;
  bool isPacked = false;
};

/// Sets the record's fields, size and alignment. `alignment` is the least that the record must
/// have, and `packing` the most that a member may have; 0 is no demand.
void layOut(RecordType &record, llvm::ArrayRef<MemberToPlace> members, uint64_t alignment,
            uint64_t packing);

} // namespace ompc
