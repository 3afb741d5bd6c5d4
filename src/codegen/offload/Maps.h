// Evaluates a construct's map plans into the entries that the host runtime takes.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

struct MapEntry {
  llvm::Value *base, *begin, *bytes;
  /// Of abi::MapType.
  uint64_t type;
  llvm::Constant *name;
  llvm::Function *mapper = nullptr;
  /// The variable whose private copy this is, if it is one.
  const VarDecl *copied = nullptr;
};

/// For a `target` leaf, the first entries are the kernel's arguments, one for each capture.
std::vector<MapEntry> emitMapEntries(const Region &region);

/// An argument of the kernel that is passed as it is.
MapEntry literalEntry(const Region &region, llvm::Value *value, llvm::StringRef name);

} // namespace ompc
