// Moves a region's contents into a function of their own. Whatever they capture travels in
// pointer-sized slots: an address, or the bits of a scalar.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

llvm::Type *slotType(llvm::IRBuilder<> &builder, const Capture &capture);
llvm::Value *pack(const Region &region, const Capture &capture);
/// Binds the variable to what the slot holds.
void unpack(const Region &region, const Capture &capture, llvm::Value *slot);

/// An array on the stack with the values in it.
llvm::Value *storeSlots(const Region &region, llvm::ArrayRef<llvm::Value *> values);
llvm::Value *loadSlot(const Region &region, llvm::Value *slots, size_t index, llvm::Type *type,
                      const llvm::Twine &name);
/// The leaf's captures, in an array.
llvm::Value *packCaptures(const Region &region);
void unpackCaptures(const Region &region, llvm::Value *slots);

struct Parameter {
  llvm::Type *type;
  std::string name;
};

/// One for each of the leaf's captures.
std::vector<Parameter> parametersOf(llvm::IRBuilder<> &builder, const RegionPlan &plan);

/// `body` gets the leaf inside the new function, which returns nothing or else zero.
llvm::Function *outline(OpenMPEmitter &openmp, const RegionPlan &plan, const llvm::Twine &name,
                        llvm::ArrayRef<Parameter> parameters,
                        llvm::function_ref<void(const Region &)> body,
                        llvm::Type *result = nullptr);

} // namespace ompc
