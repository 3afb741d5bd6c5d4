// On a device the runtime does the combining, and is handed the operator as a function.
// OpenMPIRBuilder's createReductions would fix the warp size and the size of a team's slot at
// compile time, and here both are known only at run time.
#include "codegen/openmp/data/Reductions.h"

#include "abi/Kernel.h"
#include "codegen/check/Checks.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/Synchronization.h"
#include "codegen/openmp/data/Extent.h"
#include "codegen/openmp/data/Storage.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

using llvm::Value;

ReductionCopy::ReductionCopy(const Region &region, const VariablePlan &plan)
    : region(region), plan(plan), reduction(*plan.item->reduction) {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const Extent extent = extentOf(function, *plan.item->expr);
  original = extent.begin;
  count = builder.CreateExactUDiv(extent.bytes, builder.getInt64(reduction.type->size()), "count");
  if (plan.originalFromOutside)
    original = function.load(function.addressOf(*plan.originalFromOutside));
  base = original;
  if (plan.originalForTasks)
    function.store(function.declare(*plan.originalForTasks), original);

  if (isa<NameExpr>(plan.item->expr))
    copy = function.declare(*plan.variable).pointer;
  else
    bindToPart(extent.bytes);
  // Only a CPU gains by regrouping a thread's terms, to fill its vector registers.
  if (!region.target().isHardwareGpu())
    region.openmp.accumulators.insert(copy);
  function.addCleanup([&openmp = region.openmp, copy = copy] { openmp.accumulators.erase(copy); });

  const auto resetAll = [&] {
    forEachElement(
        [&](Value *originalElement, Value *element) { reset(element, originalElement); });
  };
  if (region.openmp.checks && !reduction.isBuiltIn)
    region.openmp.checks->unchecked(resetAll);
  else
    resetAll();
}

/// The body goes on indexing from the variable's start, so that is put where the part lines up.
void ReductionCopy::bindToPart(Value *bytes) {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const VarDecl &variable = *plan.variable;
  const LValue whole = function.addressOf(variable);
  Value *start = variable.type->isPointer() ? function.load(whole) : whole.pointer;
  Value *part = function.place(*plan.item->expr).pointer;
  if (!plan.originalFromOutside)
    base = start;
  copy = allocatePart(region, variable, bytes);
  Value *shifted = builder.CreatePtrAdd(
      copy, builder.CreatePtrDiff(builder.getInt8Ty(), start, part), variable.name + ".shifted");
  if (variable.type->isPointer())
    function.store(function.declare(variable), shifted);
  else
    function.bind(variable, shifted);
}

void ReductionCopy::forEachElement(llvm::function_ref<void(Value *, Value *)> code) const {
  llvm::IRBuilder<> &builder = region.builder;
  if (count == builder.getInt64(1))
    return code(original, copy);
  region.repeat(count, "element", [&](Value *index) {
    Value *offset = builder.CreateNUWMul(index, builder.getInt64(reduction.type->size()));
    code(builder.CreateInBoundsPtrAdd(original, offset),
         builder.CreateInBoundsPtrAdd(copy, offset));
  });
}

void ReductionCopy::reset(Value *element, Value *originalElement) const {
  FunctionEmitter &function = region.function;
  const FunctionEmitter::Scope scope(function);
  const llvm::SaveAndRestore isOurs(region.openmp.isUsersCode, false);
  function.bind(*reduction.priv, element);
  function.bind(*reduction.orig, originalElement);
  const LValue object = function.objectAt(element, reduction.type);
  // `min` and `max` start from an infinity, which -ffast-math promises never to meet.
  const auto *limit =
      reduction.isBuiltIn ? dyn_cast<FloatingExpr>(reduction.priv->initializer) : nullptr;
  if (limit && limit->value.isInfinity() && region.openmp.module.options.fastMath)
    function.store(object,
                   llvm::ConstantFP::get(region.builder.getContext(),
                                         llvm::APFloat::getLargest(limit->value.getSemantics(),
                                                                   limit->value.isNegative())));
  else if (reduction.priv->initializer)
    function.initialize(object, *reduction.priv->initializer);
  else
    region.builder.CreateMemSet(element, region.builder.getInt8(0), reduction.type->size(),
                                object.alignment);
  if (reduction.initializingCall)
    function.emit(*reduction.initializingCall);
  region.locate();
}

llvm::Function *ReductionCopy::combiner() const {
  if (llvm::Constant *known = region.openmp.emitted.lookup(&reduction))
    return cast<llvm::Function>(known);
  llvm::Type *pointer = region.builder.getPtrTy();
  const llvm::SaveAndRestore isOurs(region.openmp.isUsersCode, false);
  llvm::Function *function =
      outline(region.openmp, region.plan, "combine", {{pointer, "omp_out"}, {pointer, "omp_in"}},
              [&](const Region &inside) {
                inside.function.bind(*reduction.out, inside.function.function.getArg(0));
                inside.function.bind(*reduction.in, inside.function.function.getArg(1));
                inside.function.emit(*reduction.combiner);
              });
  function->addFnAttr(llvm::Attribute::AlwaysInline);
  region.openmp.emitted[&reduction] = function;
  return function;
}

void ReductionCopy::fold(Value *into, Value *from) const {
  region.builder.CreateCall(combiner(), {into, from});
}

void ReductionCopy::combine() const {
  const omp::Directive kind = region.plan.kind;
  const auto foldAll = [&] { forEachElement([&](Value *into, Value *from) { fold(into, from); }); };
  if (kind == OMPD_simd || kind == OMPD_loop)
    return foldAll();
  // Tasks end one by one, so neither they nor those whom they help can meet to combine.
  if (!region.target().isDevice() || kind == OMPD_task || kind == OMPD_taskloop)
    return inCriticalSection(region, ".reduction", foldAll);
  if (plan.originalForTasks)
    region.barrier();
  combineOnDevice();
}

void ReductionCopy::combineOnDevice() const {
  llvm::IRBuilder<> &builder = region.builder;
  FunctionEmitter &function = region.function;
  Value *values = copy;
  if (count == builder.getInt64(1)) {
    // Passing the copy itself would take its address, and keep it out of a register.
    const LValue result = function.temporaryObject(reduction.type, "partial");
    function.copy(result, function.objectAt(copy, reduction.type));
    values = result.pointer;
  }
  reduceOnDevice(region, plan,
                 {original, values, count, builder.getInt64(reduction.type->size()), combiner(),
                  function.temporaryObject(reduction.type, "received").pointer});
}

/// The runtime's code is inlined for each variable, and LLVM's time grows with the square of a
/// function's size. So the variables of a very long list share one copy of it.
static void callReducer(const Region &region, llvm::StringRef entry,
                        llvm::ArrayRef<Value *> arguments) {
  constexpr size_t MostInlined = 16;
  size_t variables = 0;
  for (const Clause *clause : region.plan.clauses)
    variables += clause->kind == OMPC_reduction ? clause->items.size() : 0;
  llvm::CallInst *call = region.call(entry, region.builder.getVoidTy(), arguments);
  if (variables > MostInlined)
    call->setIsNoInline();
}

void reduceOnDevice(const Region &region, const VariablePlan &plan,
                    const ReductionOperands &operands) {
  llvm::IRBuilder<> &builder = region.builder;
  const auto &[original, values, count, size, combiner, scratch] = operands;
  llvm::SmallVector<Value *> arguments{region.ident(), original, values, count,
                                       size,           combiner, scratch};

  const RegionPlan *target = region.plan.enclosing(OMPD_target);
  const auto crossing = target ? llvm::ArrayRef(target->kernel->crossTeamReductions)
                               : llvm::ArrayRef<const VariablePlan *>();
  const size_t index = llvm::find(crossing, &plan) - crossing.begin();
  if (index == crossing.size())
    return callReducer(region, "__ompc_reduce_threads", arguments);
  auto &[buffer, bytesBefore] = region.openmp.reductionSlots;
  arguments.append({buffer, builder.getInt32(index), bytesBefore});
  const bool isFlat = target->kernel->shape == KernelShape::Flat;
  callReducer(region, isFlat ? "__ompc_reduce_grid" : "__ompc_reduce_teams", arguments);
  if (index + 1 < crossing.size())
    bytesBefore =
        builder.CreateAdd(bytesBefore, slotBytes(builder, builder.CreateMul(count, size)));
}

Value *slotBytes(llvm::IRBuilder<> &builder, Value *bytes) {
  return builder.CreateAnd(builder.CreateAdd(bytes, builder.getInt64(abi::SlotAlignment - 1)),
                           -abi::SlotAlignment, "slot.bytes");
}

} // namespace ompc
