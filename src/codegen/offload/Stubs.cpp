// The host's side of the device constructs: it builds the offload arrays and makes the
// call, at once or in a target task.
#include "abi/BinnedSum.h"
#include "abi/Kernel.h"
#include "abi/Maps.h"
#include "codegen/check/Checks.h"
#include "codegen/host/Dependences.h"
#include "codegen/host/Tasks.h"
#include "codegen/offload/Kernels.h"
#include "codegen/offload/Maps.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/data/Extent.h"
#include "codegen/openmp/data/Reductions.h"
#include "codegen/openmp/loops/IterationSpace.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {
namespace {

using llvm::OpenMPIRBuilder, llvm::Value;

/// All that a call into the host runtime needs, evaluated where the construct stands.
struct Request {
  std::vector<MapEntry> entries;
  OpenMPIRBuilder::TargetDataRTArgs arrays;
  /// The device, then whatever else the call takes. All are i64.
  llvm::SmallVector<Value *> numbers;
};

Value *deviceOf(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *host = builder.getInt64(abi::InitialDevice);
  Value *device = builder.getInt64(abi::DefaultDevice);
  if (const Expr *number = region.plan.valueOf(OMPC_device)) {
    // In a clause, -1 is omp_initial_device.
    Value *asked = region.integer(*number, builder.getInt64Ty());
    device = builder.CreateSelect(builder.CreateICmpEQ(asked, builder.getInt64(-1)), host, asked);
  }
  return builder.CreateSelect(region.ifCondition(), device, host, "device");
}

Request prepare(const Region &region, std::vector<MapEntry> entries) {
  OpenMPIRBuilder::MapInfosTy infos;
  for (const MapEntry &entry : entries) {
    infos.BasePointers.push_back(entry.base);
    infos.Pointers.push_back(entry.begin);
    infos.Sizes.push_back(entry.bytes);
    infos.Types.push_back(OpenMPOffloadMappingFlags(entry.type));
    infos.Names.push_back(entry.name);
    infos.DevicePointers.push_back(OpenMPIRBuilder::DeviceInfoTy::None);
  }
  OpenMPIRBuilder::TargetDataInfo info(/*RequiresDevicePointerInfo=*/false,
                                       /*SeparateBeginEndCalls=*/false);
  const auto mapperOf = [&](unsigned index) -> llvm::Expected<llvm::Function *> {
    info.HasMapper |= entries[index].mapper != nullptr; // any earlier, the builder would clear it
    return entries[index].mapper;
  };
  OpenMPIRBuilder::TargetDataRTArgs arrays;
  llvm::cantFail(region.openmp.builder.emitOffloadingArraysAndArgs(
      region.function.allocaPoint(), region.builder.saveIP(), info, arrays, infos, mapperOf));
  region.locate();
  return {std::move(entries), arrays, {deviceOf(region)}};
}

/// A target task may run after its creator has returned. So it owns the four arrays that live on
/// the creator's stack, and the firstprivate variables that they point to.
void defer(const Region &region, const Request &request,
           llvm::function_ref<void(const Region &, const Request &)> call) {
  using Arrays = OpenMPIRBuilder::TargetDataRTArgs;
  static constexpr std::pair<Value * Arrays::*, const char *> Owned[] = {
      {&Arrays::BasePointersArray, "baseptrs"},
      {&Arrays::PointersArray, "ptrs"},
      {&Arrays::SizesArray, "sizes"},
      {&Arrays::MappersArray, "mappers"}};
  llvm::IRBuilder<> &builder = region.builder;
  llvm::SmallVector<TaskSlot> slots;
  for (const auto &[array, name] : Owned) {
    Value *address = request.arrays.*array;
    const bool isAbsent = isa<llvm::ConstantPointerNull>(address);
    slots.push_back({address,
                     isAbsent ? nullptr : builder.getInt64(request.entries.size() * sizeof(void *)),
                     name});
  }
  for (Value *number : request.numbers)
    slots.push_back({number});
  for (const MapEntry &entry : request.entries)
    if (entry.copied)
      slots.push_back({entry.begin, entry.bytes, entry.copied->name,
                       llvm::Align(entry.copied->type.alignment())});

  emitDeferred(region, slots, [&](const Region &inside, Value *own) {
    Request mine = request;
    size_t next = 0;
    for (const auto &[array, name] : Owned)
      mine.arrays.*array = loadSlot(inside, own, next++, builder.getPtrTy(), name);
    for (Value *&number : mine.numbers)
      number = loadSlot(inside, own, next++, builder.getInt64Ty(), "number");
    for (const auto &[index, entry] : llvm::enumerate(request.entries)) {
      if (!entry.copied)
        continue;
      Value *copy = loadSlot(inside, own, next++, builder.getPtrTy(), entry.copied->name);
      for (Value *array : {mine.arrays.BasePointersArray, mine.arrays.PointersArray})
        builder.CreateStore(copy,
                            builder.CreateConstInBoundsGEP1_64(builder.getPtrTy(), array, index));
    }
    call(inside, mine);
  });
}

void carryOut(const Region &region, llvm::function_ref<Request()> evaluate,
              llvm::function_ref<void(const Region &, const Request &)> call) {
  if (region.plan.clause(OMPC_nowait))
    return defer(region, evaluate(), call);
  awaitDependences(region, emitDependences(region));
  call(region, evaluate());
}

void callDataEntry(const Region &region, omp::RuntimeFunction entry, const Request &request) {
  const auto &arrays = request.arrays;
  region.call(entry, {region.ident(), request.numbers.front(),
                      region.builder.getInt32(request.entries.size()), arrays.BasePointersArray,
                      arrays.PointersArray, arrays.SizesArray, arrays.MapTypesArray,
                      arrays.MapNamesArray, arrays.MappersArray});
}

/// 0 leaves the choice to the host runtime.
Value *threadsWanted(const Region &region, const KernelPlan &kernel) {
  llvm::IRBuilder<> &builder = region.builder;
  llvm::IntegerType *i32 = builder.getInt32Ty();
  Value *threads = builder.getInt32(kernel.fewestThreads);
  for (const Expr *request : kernel.threadRequests)
    threads = larger(builder, threads, region.integer(*request, i32), "threads");
  if (kernel.threadLimit) {
    Value *limit = region.integer(*kernel.threadLimit, i32);
    threads = kernel.threadRequests.empty() || kernel.fewestThreads
                  ? limit
                  : smaller(builder, threads, limit, "threads");
  }
  if (kernel.parallelCondition)
    threads = builder.CreateSelect(region.function.condition(*kernel.parallelCondition), threads,
                                   builder.getInt32(1), "threads");
  return threads;
}

Request prepareLaunch(const Region &region, const KernelPlan &kernel) {
  llvm::IRBuilder<> &builder = region.builder;
  const llvm::SaveAndRestore isOurs(region.openmp.isUsersCode, false);
  std::vector<MapEntry> entries = emitMapEntries(region);
  if (region.openmp.checks)
    region.openmp.checks->launch(region, entries);
  if (!kernel.crossTeamReductions.empty()) {
    Value *bytes = builder.getInt64(0);
    for (const VariablePlan *reduction : kernel.crossTeamReductions) {
      const Expr &item = *reduction->item->expr;
      Value *copy = reduction->isReproducibleSum ? builder.getInt64(sizeof(abi::BinnedSum))
                    : isa<NameExpr>(item)        ? region.function.sizeOf(reduction->variable->type)
                                                 : extentOf(region.function, item).bytes;
      bytes = builder.CreateAdd(bytes, slotBytes(builder, copy));
    }
    MapEntry slots = literalEntry(region, bytes, "reduction slots");
    slots.type |= abi::ReductionSlots;
    entries.insert(entries.begin() + region.plan.captures.size(), slots);
  }
  llvm::IntegerType *i64 = builder.getInt64Ty();
  for (const KernelPlan::Array &array : kernel.arrays) {
    Value *bytes = builder.getInt64(array.elementBytes);
    for (const Expr *length : array.lengths)
      bytes = builder.CreateMul(bytes, region.integer(*length, i64));
    entries.push_back(literalEntry(region, bytes, "array bytes"));
    entries.back().type = abi::Literal | (array.isOnHeap ? abi::HeapBytes : abi::StackBytes);
  }

  Request request = prepare(region, std::move(entries));
  Value *teams = kernel.teams ? region.integer(*kernel.teams, i64) : builder.getInt64(0);
  if (kernel.teamsCondition)
    teams = builder.CreateSelect(region.function.condition(*kernel.teamsCondition), teams,
                                 builder.getInt64(1));
  request.numbers.append(
      {teams, builder.CreateZExt(threadsWanted(region, kernel), i64),
       kernel.loops ? IterationSpace(region, *kernel.loops).count : builder.getInt64(0)});
  return request;
}

void launch(const Region &region, const Request &request) {
  llvm::IRBuilder<> &builder = region.builder;
  const HostKernel kernel = emitHostKernel(region);
  region.locate();
  Value *teams = builder.CreateTrunc(request.numbers[1], builder.getInt32Ty());
  Value *threads = builder.CreateTrunc(request.numbers[2], builder.getInt32Ty());
  const auto fallBack = [&](InsertPoint place) -> llvm::Expected<InsertPoint> {
    region.resume(place);
    llvm::SmallVector<Value *> arguments;
    for (const auto &[index, capture] : llvm::enumerate(region.plan.captures))
      arguments.push_back(loadSlot(region, request.arrays.BasePointersArray, index,
                                   slotType(region.builder, capture), capture.variable->name));
    if (region.plan.clause(OMPC_thread_limit))
      withThreadLimit(region, threads, [&] { builder.CreateCall(kernel.fallback, arguments); });
    else
      builder.CreateCall(kernel.fallback, arguments);
    return builder.saveIP();
  };

  OpenMPIRBuilder::TargetKernelArgs arguments(
      request.entries.size(), request.arrays, request.numbers[3], teams, threads,
      /*DynCGroupMem=*/builder.getInt32(0), /*HasNoWait=*/false,
      OMPDynGroupprivateFallbackType::Abort);
  region.resume(region.openmp.builder.emitKernelLaunch(
      builder, kernel.identifier, fallBack, arguments, request.numbers[0],
      region.ident(region.plan.onDevice->kernel->traits), region.function.allocaPoint()));
}

/// `use_device_ptr` and `use_device_addr`.
void bindToDevice(const Region &region, const Clause &clause, const ListItem &item, Value *device) {
  FunctionEmitter &function = region.function;
  const VarDecl &variable = *item.variable;
  const auto translated = [&](Value *host) {
    return region.call("__ompc_device_address", region.builder.getPtrTy(), {device, host});
  };
  const LValue original = function.addressOf(variable);
  if (clause.kind == OMPC_use_device_addr && !rootOf(*item.expr).pointer)
    return function.bind(variable, translated(original.pointer));
  Value *pointer = translated(function.load(original));
  function.store(function.declare(variable), pointer);
}

} // namespace

void emitTarget(const Region &region) {
  carryOut(region, [&] { return prepareLaunch(region, *region.plan.onDevice->kernel); }, launch);
}

void emitDataDirective(const Region &region) {
  const omp::Directive kind = region.plan.kind;
  const omp::RuntimeFunction entry =
      kind == OMPD_target_update       ? OMPRTL___tgt_target_data_update_mapper
      : kind == OMPD_target_enter_data ? OMPRTL___tgt_target_data_begin_mapper
                                       : OMPRTL___tgt_target_data_end_mapper;
  carryOut(
      region, [&] { return prepare(region, emitMapEntries(region)); },
      [&](const Region &caller, const Request &request) { callDataEntry(caller, entry, request); });
}

void emitTargetData(const Region &region) {
  const Request request = prepare(region, emitMapEntries(region));
  callDataEntry(region, OMPRTL___tgt_target_data_begin_mapper, request);
  {
    const FunctionEmitter::Scope scope(region.function);
    for (const Clause *clause : region.plan.clauses)
      for (const ListItem &item : clause->items)
        if (clause->kind == OMPC_use_device_ptr || clause->kind == OMPC_use_device_addr)
          bindToDevice(region, *clause, item, request.numbers.front());
    region.emitContents();
  }
  callDataEntry(region, OMPRTL___tgt_target_data_end_mapper, request);
}

} // namespace ompc
