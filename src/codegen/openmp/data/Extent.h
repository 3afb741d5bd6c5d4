// The bytes that a list item covers, and the items that an iterator stands for.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

struct Extent {
  llvm::Value *begin, *bytes;
};

/// From an object's or array section's first byte to its last, gaps included.
Extent extentOf(FunctionEmitter &function, const Expr &item);

/// The same item as one run of bytes, repeated along some dimensions.
struct StridedExtent {
  struct Dimension {
    llvm::Value *count, *strideBytes;
  };
  Extent first;
  llvm::SmallVector<Dimension> dimensions;
};

StridedExtent stridedExtentOf(FunctionEmitter &function, const Expr &item);

llvm::Value *valueCountOf(const Region &region, const Iterator &iterator);
/// Runs `code` with the iterators set to each combination of their values.
void forEachValue(const Region &region, llvm::ArrayRef<Iterator> iterators, Code code);

} // namespace ompc
