// What stands in the place of a `target` region on the host. It evaluates the region's data and the
// numbers that size the launch, and calls the host runtime. If that declines, it runs the region
// itself. abi/LaunchShape.h turns the numbers into teams and threads.
#include "abi/Maps.h"
#include "codegen/host/Host.h"
#include "codegen/offload/Offload.h"
#include "codegen/openmp/Storage.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {
namespace {

using llvm::OpenMPIRBuilder, llvm::Value;

/// All that a launch needs, evaluated where the construct stands.
struct Launch {
  std::vector<MapEntry> entries;
  Value *device, *teams, *threadLimit, *threads, *tripCount, *innerTripCount;
};

/// The host runtime must set memory aside for reductions and for arrays of variable length.
void addScratchEntries(const Region &region, const KernelPlan &kernel,
                       std::vector<MapEntry> &entries) {
  llvm::IRBuilder<> &builder = region.builder;
  if (!kernel.crossTeamReductions.empty()) {
    Value *bytes = builder.getInt64(0);
    for (const auto &[reduction, model] : llvm::zip(kernel.crossTeamReductions, kernel.slotModels))
      if (model)
        bytes = builder.CreateAdd(
            bytes,
            device::slotBytes(builder, region.openmp.reducer->bytesOf(region, *reduction, *model)));
    MapEntry slots = literalEntry(region, bytes, "reduction slots");
    slots.type |= abi::ReductionSlots;
    entries.insert(entries.begin() + region.plan.captures.size(), slots);
  }
  for (const KernelPlan::Array &array : kernel.arrays) {
    Value *bytes = builder.getInt64(array.elementBytes);
    for (const Expr *length : array.lengths)
      bytes = builder.CreateMul(bytes, region.integer(*length, builder.getInt64Ty()));
    if (array.isReductionCopy)
      bytes = bytesOnStack(builder, bytes);
    entries.push_back(literalEntry(region, bytes, "array bytes"));
    entries.back().type = abi::Literal | (array.isOnHeap  ? abi::HeapBytes
                                          : array.isExact ? abi::StackBytes
                                                          : abi::StackHint);
  }
}

/// Returns the trip count. The launcher cuts slabs from the sizes of the loops.
Value *countIterations(const Region &region, const KernelPlan &kernel,
                       std::vector<MapEntry> &entries) {
  if (!kernel.loops)
    return region.builder.getInt64(0);
  const IterationSpace space(region, *kernel.loops);
  if (kernel.traits & abi::TakesSlabs && space.sizes.size() > 1) {
    for (Value *size : space.sizes) {
      entries.push_back(literalEntry(region, size, "loop size"));
      entries.back().type = abi::Literal | abi::LoopSize;
    }
  }
  return space.count;
}

Launch evaluate(const Region &region) {
  const KernelPlan &kernel = *region.plan.onDevice->kernel;
  llvm::IRBuilder<> &builder = region.builder;
  const llvm::SaveAndRestore isOurs(region.openmp.instrumentation().isUsersCode, false);
  const auto number = [&](const Expr *expr) {
    return expr ? region.integer(*expr, builder.getInt32Ty()) : builder.getInt32(0);
  };
  const auto oneUnless = [&](const Expr *condition, Value *count) {
    return condition ? builder.CreateSelect(region.function.condition(*condition), count,
                                            builder.getInt32(1))
                     : count;
  };

  std::vector<MapEntry> entries = emitMapEntries(region);
  for (const auto &[capture, entry] : llvm::zip(region.plan.captures, entries)) {
    if (kernel.testsPointers && capture.isAddress())
      entry.type |= abi::Address;
    if ((kernel.testsPointers || region.openmp.plans.options.sharesLiterally) && kernel.written &&
        !kernel.written->contains(capture.variable))
      entry.type |= abi::OnlyRead;
  }
  region.openmp.instrumentation().willLaunch(region, entries);
  addScratchEntries(region, kernel, entries);
  Value *threads = builder.getInt32(kernel.hasUnknownRequest ? abi::MaxTeamSize : 0);
  for (const Expr *request : kernel.threadRequests)
    threads = larger(builder, threads, number(request), "threads");
  Value *inner = builder.getInt64(0);
  for (const LoopNest *nest : kernel.innerLoops)
    inner = larger(builder, inner, IterationSpace(region, *nest).count);
  Value *tripCount = countIterations(region, kernel, entries);
  return {std::move(entries),
          region.device(),
          oneUnless(kernel.teamsCondition, number(kernel.teams)),
          number(kernel.threadLimit),
          oneUnless(kernel.parallelCondition, threads),
          tripCount,
          builder.CreateTrunc(smaller(builder, inner, builder.getInt64(abi::MaxTeamSize)),
                              builder.getInt32Ty())};
}

void start(const Region &region, const Launch &launch) {
  OpenMPIRBuilder &openmp = region.openmp.builder;
  llvm::IRBuilder<> &builder = region.builder;
  const TargetFunction target = emitTargetFunction(region.openmp, region.plan);

  OffloadArrays arrays(launch.entries);
  OpenMPIRBuilder::TargetDataRTArgs addresses;
  llvm::cantFail(openmp.emitOffloadingArraysAndArgs(region.function.allocaPoint(), builder.saveIP(),
                                                    arrays.info, addresses, arrays.columns,
                                                    arrays.mapperOf));
  region.locate();
  Value *threads[] = {launch.threadLimit, launch.threads, launch.innerTripCount};
  OpenMPIRBuilder::TargetKernelArgs arguments(
      launch.entries.size(), addresses, launch.tripCount, launch.teams, threads,
      /*DynCGroupMem=*/builder.getInt32(0), /*HasNoWait=*/false,
      OMPDynGroupprivateFallbackType::Abort);
  const auto fallBack = [&](InsertPoint place) -> llvm::Expected<InsertPoint> {
    region.resume(place);
    region.call(Entry::RunOnHost,
                {target.function, addresses.BasePointersArray, launch.threadLimit});
    return builder.saveIP();
  };
  region.resume(openmp.emitKernelLaunch(
      builder, target.identifier, fallBack, arguments, launch.device,
      region.ident(region.plan.onDevice->kernel->traits), region.function.allocaPoint()));
}

} // namespace

void emitTarget(const Region &region) {
  const host::TargetTask task(region);
  Launch launch = evaluate(region);
  // A deferred task may outlive the firstprivate variables that it is to pass on.
  host::OwnCopies copies(region);
  for (MapEntry &entry : launch.entries)
    if (entry.copied && task.isDeferred)
      entry.base = entry.begin = copies.add(*entry.copied, entry.begin);
  task.run([&] {
    start(region, launch);
    copies.release();
    releaseLists(region, launch.entries);
  });
}

} // namespace ompc
