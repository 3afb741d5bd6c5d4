// Creates a task for libomp to run later, with its own copy of all that it needs from its creator.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

struct TaskSlot {
  /// Pointer-sized.
  llvm::Value *value;
  /// If set, `value` is an address, and the task gets that of its own copy of so many bytes.
  llvm::Value *copiedBytes = nullptr;
  llvm::StringRef name;
  llvm::Align alignment{8};
};

/// `body` gets the array of the slots. The leaf's clauses give dependences, priority and the like.
void emitDeferred(const Region &region, llvm::ArrayRef<TaskSlot> slots,
                  llvm::function_ref<void(const Region &inside, llvm::Value *slots)> body);

/// On the host.
void inTaskgroup(const Region &region, Code code);
/// For the code of a host team. Its tasks outside parallel regions run as they are created.
void withTasksAtOnce(const Region &region, Code code);
void withThreadLimit(const Region &region, llvm::Value *limit, Code code);

} // namespace ompc
