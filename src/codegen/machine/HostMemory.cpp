// The virtual GPU shares the host's address space, and could read what a real one cannot. So at -O0
// each access through a pointer first asks the runtime, which stops the program at the host's
// memory:
//
//   %x = load i32, ptr %p   ->   call void @__ompc_vgpu_reach(ptr %p)
//                                %x = load i32, ptr %p
#include "codegen/machine/Adaptations.h"

#include "frontend/library/Routines.h"

#include <llvm/Analysis/MemoryLocation.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ompc {

static void askBefore(llvm::Instruction &access, const llvm::Value *address,
                      llvm::Value *bytes = nullptr) {
  if (isa<llvm::AllocaInst, llvm::GlobalVariable>(llvm::getUnderlyingObject(address)))
    return;
  llvm::IRBuilder<> builder(&access);
  auto *reached = const_cast<llvm::Value *>(address);
  if (bytes) // A copy of nothing reaches nothing.
    reached = builder.CreateSelect(builder.CreateIsNull(bytes),
                                   llvm::Constant::getNullValue(reached->getType()), reached);
  callEntry(builder, Entry::VgpuReach, reached);
}

void trapHostMemory(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      if (const auto location = llvm::MemoryLocation::getOrNone(&instruction))
        askBefore(instruction, location->Ptr);
      if (const auto *call = dyn_cast<llvm::CallInst>(&instruction);
          call && routineNamed(call->getCalledOperand()->getName()).has(Routine::FromHost))
        for (const llvm::Value *argument : call->args())
          if (argument->getType()->isPointerTy())
            askBefore(instruction, argument);
      if (const auto *fill = dyn_cast<llvm::MemIntrinsic>(&instruction))
        askBefore(instruction, fill->getRawDest(), fill->getLength());
      if (const auto *copy = dyn_cast<llvm::MemTransferInst>(&instruction))
        askBefore(instruction, copy->getRawSource(), copy->getLength());
    }
}

} // namespace ompc
