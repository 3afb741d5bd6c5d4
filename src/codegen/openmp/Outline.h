// Moves a region's contents into a function of their own. Whatever they capture travels in
// pointer-sized slots: an address, or the bits of a scalar.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

llvm::Value *pack(const Region &region, const Capture &capture);
/// Binds the leaf's captures to the arguments of the function, from the `first` on.
void bindArguments(const Region &region, unsigned first);

/// An array on the stack with the values in it.
llvm::Value *storeSlots(const Region &region, llvm::ArrayRef<llvm::Value *> values);
llvm::Value *loadSlot(const Region &region, llvm::Value *slots, size_t index, llvm::Type *type,
                      const llvm::Twine &name);
/// The leaf's captures, in an array.
llvm::Value *packCaptures(const Region &region);
/// Binds them to what such an array holds.
void bindCaptures(const Region &region, llvm::Value *slots);

struct Parameter {
  llvm::Type *type;
  std::string name;
};

/// One for each of the leaf's captures.
std::vector<Parameter> parametersOf(llvm::IRBuilder<> &builder, const RegionPlan &plan);

using Lowering = llvm::function_ref<void(const Region &)>;

/// `body` gets the leaf inside the new function, which returns nothing.
llvm::Function *outline(OpenMPEmitter &openmp, const RegionPlan &plan, const llvm::Twine &name,
                        llvm::ArrayRef<Parameter> parameters, Lowering body);
/// In the form that the runtimes start threads in, with the array of the captures last.
llvm::Function *outlineForThreads(const Region &region, Lowering body);

} // namespace ompc
