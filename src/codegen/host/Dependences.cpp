// Fills in kmp_depend_info records, for `depend` and `depobj`.
#include "codegen/host/Host.h"
#include "codegen/openmp/data/Extent.h"

#include <llvm/ADT/StringSwitch.h>

namespace ompc::host {
namespace {

using llvm::Value;

Value *kindOf(const Region &region, const Clause &clause) {
  const auto kind = llvm::StringSwitch<RTLDependenceKindTy>(clause.keywords.front())
                        .Case("in", RTLDependenceKindTy::DepIn)
                        .Case("mutexinoutset", RTLDependenceKindTy::DepMutexInOutSet)
                        .Case("inoutset", RTLDependenceKindTy::DepInOutSet)
                        .Default(RTLDependenceKindTy::DepInOut);
  return region.builder.getInt8(uint8_t(kind));
}

Value *fieldOf(const Region &region, Value *record, RTLDependInfoFields field) {
  return region.builder.CreateStructGEP(region.openmp.builder.DependInfo, record, unsigned(field));
}

void writeRecord(const Region &region, Value *record, Value *address, Value *bytes, Value *kind) {
  llvm::IRBuilder<> &builder = region.builder;
  builder.CreateStore(address, fieldOf(region, record, RTLDependInfoFields::BaseAddr));
  builder.CreateStore(bytes, fieldOf(region, record, RTLDependInfoFields::Len));
  builder.CreateStore(kind, fieldOf(region, record, RTLDependInfoFields::Flags));
}

void describe(const Region &region, const Clause &clause, const ListItem &item, Value *record) {
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Type *type = region.openmp.builder.DependInfo;
  if (clause.has("depobj")) {
    Value *object = region.function.load(region.function.place(*item.expr));
    builder.CreateStore(builder.CreateLoad(type, object), record);
    return;
  }
  const Extent extent = extentOf(region.function, *item.expr);
  writeRecord(region, record, extent.begin, extent.bytes, kindOf(region, clause));
}

} // namespace

Dependences emitDependences(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  FunctionEmitter &function = region.function;
  const auto clauses =
      llvm::make_filter_range(region.plan.clauses, [](auto *c) { return c->kind == OMPC_depend; });
  if (clauses.empty())
    return {};

  Value *count = builder.getInt64(0);
  for (const Clause *clause : clauses) {
    Value *records = builder.getInt64(clause->items.size() + clause->has("omp_all_memory"));
    for (const Iterator &iterator : clause->iterators)
      records = builder.CreateMul(records, valueCountOf(region, iterator));
    count = builder.CreateAdd(count, records, "dependences");
  }

  llvm::Type *type = region.openmp.builder.DependInfo;
  Value *array;
  if (const auto *known = dyn_cast<llvm::ConstantInt>(count)) {
    array = function.temporary(llvm::ArrayType::get(type, known->getZExtValue()), "dependences");
  } else {
    Value *stack = builder.CreateStackSave("stack");
    function.addCleanup([&builder, stack] { builder.CreateStackRestore(stack); });
    array = builder.CreateAlloca(type, count, "dependences");
  }

  Value *cursor = function.temporary(builder.getPtrTy(), "next.dependence");
  builder.CreateStore(array, cursor);
  const auto nextRecord = [&] {
    Value *record = builder.CreateLoad(builder.getPtrTy(), cursor, "record");
    builder.CreateStore(builder.CreateConstGEP1_32(type, record, 1), cursor);
    return record;
  };
  for (const Clause *clause : clauses)
    forEachValue(region, clause->iterators, [&] {
      for (const ListItem &item : clause->items)
        describe(region, *clause, item, nextRecord());
      if (clause->has("omp_all_memory"))
        writeRecord(region, nextRecord(), builder.getInt64(0), builder.getInt64(0),
                    builder.getInt8(uint8_t(RTLDependenceKindTy::DepOmpAllMem)));
    });
  region.locate();
  return {builder.CreateTrunc(count, builder.getInt32Ty()), array};
}

void awaitDependences(const Region &region, const Dependences &dependences) {
  llvm::IRBuilder<> &builder = region.builder;
  if (dependences.count)
    region.callHere(OMPRTL___kmpc_omp_taskwait_deps_51,
                    {dependences.count, dependences.array, builder.getInt32(0),
                     llvm::ConstantPointerNull::get(builder.getPtrTy()),
                     /*nowait*/ builder.getInt32(0)});
}

// An omp_depend_t points to one record on the heap, which is how the host runtime reads it too.
void emitDepobj(const Region &region) {
  const RegionPlan &plan = region.plan;
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const LValue object = function.place(*plan.clause(OMPC_depobj)->items.front().expr);
  if (const Clause *depend = plan.clause(OMPC_depend)) {
    Value *bytes = llvm::ConstantExpr::getSizeOf(region.openmp.builder.DependInfo);
    Value *record = region.call(Entry::Malloc, bytes);
    describe(region, *depend, depend->items.front(), record);
    function.store(object, record);
  } else if (const Clause *update = plan.clause(OMPC_update)) {
    builder.CreateStore(kindOf(region, *update),
                        fieldOf(region, function.load(object), RTLDependInfoFields::Flags));
  } else {
    region.call(Entry::FreeMemory, function.load(object));
  }
}

} // namespace ompc::host
