// Packs and unpacks captures, and starts outlined functions.
#include "codegen/openmp/Outline.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

using llvm::Value;

static llvm::Type *slotType(llvm::IRBuilder<> &builder, const Capture &capture) {
  if (capture.isByValue && !capture.variable->type->isPointer())
    return builder.getInt64Ty();
  return builder.getPtrTy();
}

std::vector<Parameter> parametersOf(llvm::IRBuilder<> &builder, const RegionPlan &plan) {
  std::vector<Parameter> parameters;
  // The driver takes the low half of a slot for a narrow parameter, and packs those.
  for (const Capture &capture : plan.captures) {
    const bool isNarrow = plan.kernel && capture.isByValue && capture.variable->type->size() <= 4;
    parameters.push_back({isNarrow ? builder.getInt32Ty() : slotType(builder, capture),
                          capture.variable->name.str()});
  }
  return parameters;
}

Value *pack(const Region &region, const Capture &capture) {
  const LValue variable = region.function.addressOf(*capture.variable);
  if (!capture.isByValue)
    return variable.pointer;
  llvm::IRBuilder<> &builder = region.builder;
  Value *value = region.function.load(variable);
  if (value->getType()->isPointerTy())
    return value;
  // The variable need not have a value yet.
  value = builder.CreateFreeze(value);
  value = builder.CreateBitCast(value, builder.getIntNTy(value->getType()->getScalarSizeInBits()));
  return builder.CreateZExt(value, builder.getInt64Ty(), capture.variable->name + ".bits");
}

/// Binds the variable to what the slot holds.
static void unpack(const Region &region, const Capture &capture, Value *slot) {
  const VarDecl &variable = *capture.variable;
  if (!capture.isByValue)
    return region.function.bind(variable, slot);
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Type *type = region.openmp.module.valueType(variable.type);
  if (!type->isPointerTy())
    slot = builder.CreateTrunc(slot, builder.getIntNTy(type->getScalarSizeInBits()));
  region.function.store(region.function.declare(variable), builder.CreateBitCast(slot, type));
}

Value *storeSlots(const Region &region, llvm::ArrayRef<Value *> values) {
  llvm::IRBuilder<> &builder = region.builder;
  if (values.empty())
    return llvm::ConstantPointerNull::get(builder.getPtrTy());
  Value *slots = region.function.temporary(llvm::ArrayType::get(builder.getPtrTy(), values.size()),
                                           "captures");
  for (const auto &[index, value] : llvm::enumerate(values))
    builder.CreateStore(value,
                        builder.CreateConstInBoundsGEP1_64(builder.getPtrTy(), slots, index));
  return slots;
}

Value *loadSlot(const Region &region, Value *slots, size_t index, llvm::Type *type,
                const llvm::Twine &name) {
  llvm::IRBuilder<> &builder = region.builder;
  return builder.CreateLoad(
      type, builder.CreateConstInBoundsGEP1_64(builder.getPtrTy(), slots, index), name);
}

Value *packCaptures(const Region &region) {
  return storeSlots(region, llvm::map_to_vector(region.plan.captures, [&](const Capture &capture) {
                      return pack(region, capture);
                    }));
}

void bindArguments(const Region &region, unsigned first) {
  for (const auto &[index, capture] : llvm::enumerate(region.plan.captures))
    unpack(region, capture, region.function.function.getArg(first + index));
}

void bindCaptures(const Region &region, Value *slots) {
  for (const auto &[index, capture] : llvm::enumerate(region.plan.captures))
    unpack(
        region, capture,
        loadSlot(region, slots, index, slotType(region.builder, capture), capture.variable->name));
}

llvm::Function *outline(OpenMPEmitter &openmp, const RegionPlan &plan, const llvm::Twine &name,
                        llvm::ArrayRef<Parameter> parameters, Lowering body) {
  const auto types = llvm::map_to_vector(parameters, [](const Parameter &p) { return p.type; });
  llvm::Function *function = openmp.module.createFunction(
      name, llvm::FunctionType::get(openmp.module.builder.getVoidTy(), types, false));
  for (const auto &[argument, parameter] : llvm::zip(function->args(), parameters))
    argument.setName(parameter.name);

  FunctionEmitter emitter(openmp.module, *function, plan.function->name,
                          plan.directive->nameRange.begin);
  const llvm::SaveAndRestore inside(openmp.region, &plan);
  {
    const FunctionEmitter::Scope scope(emitter);
    body({openmp, emitter, plan});
  }
  emitter.finish();
  return function;
}

llvm::Function *outlineForThreads(const Region &region, Lowering body) {
  const RegionPlan &plan = region.plan;
  llvm::Type *pointer = region.builder.getPtrTy();
  const auto unpackAndRun = [&](const Region &inside) {
    bindCaptures(inside, inside.function.function.getArg(2));
    body(inside);
  };
  return outline(region.openmp, plan, plan.function->name + "_" + nameOf(plan.kind),
                 {{pointer, "thread"}, {pointer, "bound.thread"}, {pointer, "captures"}},
                 unpackAndRun);
}

} // namespace ompc
