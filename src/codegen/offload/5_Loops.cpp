// On a device every schedule is static. The plan chooses the chunk, and the device runtime works
// out where a thread's first chunk is and how far it is to the next.
#include "codegen/offload/Offload.h"
#include "codegen/openmp/Constructs.h"

namespace ompc {

using llvm::Value;

Value *device::chunkOf(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  switch (region.plan.dealing) {
  case Dealing::Blocks:
    return nullptr;
  case Dealing::WrittenChunks:
    return region.chunk(OMPC_schedule);
  case Dealing::OneByOne:
    return builder.getInt64(1);
  case Dealing::RunTimeSchedule:
    return region.call(Entry::RuntimeChunk);
  case Dealing::DeviceDefault:
    break;
  }
  return region.call(Entry::DefaultChunk);
}

using RunOne = llvm::function_ref<void(Value *)>;

/// A load takes hundreds of cycles on a GPU. With several iterations in one block, and no store
/// between them, their loads can all be under way at once. Returns the first that is left over.
static Value *runSeveralAtOnce(const Region &region, Value *first, Value *end, Value *stride,
                               RunOne run) {
  constexpr uint64_t AtOnce = 4;
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Type *counter = first->getType();
  Value *rest = region.function.temporary(counter, "rest");
  builder.CreateStore(first, rest);
  Value *reach = builder.CreateMul(stride, llvm::ConstantInt::get(counter, AtOnce - 1), "reach");
  Value *leap = builder.CreateAdd(reach, stride, "leap");
  Value *safeEnd =
      builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, end, reach, {}, "safe.end");
  region.stride(first, safeEnd, leap, "group", [&](Value *start) {
    llvm::CanonicalLoopInfo *group =
        region.repeat(llvm::ConstantInt::get(counter, AtOnce), "member", [&](Value *index) {
          run(builder.CreateNUWAdd(start, builder.CreateNUWMul(index, stride)));
        });
    region.openmp.builder.unrollLoopFull({}, group);
    builder.CreateStore(builder.CreateNUWAdd(start, leap), rest);
  });
  return builder.CreateLoad(counter, rest, "rest.first");
}

static void runOneByOne(const Region &region, Value *first, Value *end, Value *stride, RunOne run) {
  const KernelPlan *kernel = region.plan.enclosingKernel();
  if (kernel && kernel->onlyReadsAndReduces && region.target().isHardwareGpu() &&
      region.openmp.module.options.optimization >= 2)
    first = runSeveralAtOnce(region, first, end, stride, run);
  region.stride(first, end, stride, "iteration", run);
}

static void runShare(const LoopRunner &loop, Among among, Value *first, Value *end, Value *chunk) {
  const Region &region = loop.region;
  withStaticShare(region, among, first, end, chunk, [&](const Share &share) {
    if (chunk != region.builder.getInt64(1))
      return runChunks(region, share, end, chunk,
                       [&](Value *from, Value *to) { loop.run(from, to); });
    // A GPU's registers have 32 bits. A team's or a thread's number cannot make those overflow.
    llvm::IRBuilder<> &builder = region.builder;
    llvm::Type *counter =
        builder.getIntNTy(among != Among::Grid && loop.space.fitsInInt() ? 32 : 64);
    const auto narrow = [&](Value *value) { return builder.CreateTrunc(value, counter); };
    runOneByOne(region, narrow(share.first), narrow(end), narrow(share.stride),
                [&](Value *one) { loop.run(builder.CreateZExt(one, builder.getInt64Ty())); });
  });
}

std::vector<Parameter> device::slabParameters(llvm::IRBuilder<> &builder, const LoopNest &nest) {
  std::vector<Parameter> parameters;
  for (const CanonicalLoop &loop : llvm::ArrayRef(nest.loops).take_front(nest.collapsed)) {
    const std::string name = loop.variable->name.str();
    const bool isNarrow = loop.variable->type->size() <= 4;
    parameters.push_back({builder.getIntNTy(isNarrow ? 32 : 64), name + ".first"});
    for (const char *part : {".negated.size", ".multiplier", ".shift"})
      parameters.push_back({builder.getInt32Ty(), name + part});
  }
  parameters.push_back({builder.getInt32Ty(), "slab.count"});
  return parameters;
}

/// Where the slab's `number`th iteration lies in each collapsed loop.
static IterationSpace::Indices indicesInSlab(const LoopRunner &loop, llvm::Argument *parameters,
                                             Value *number) {
  llvm::IRBuilder<> &builder = loop.region.builder;
  const IterationSpace &space = loop.space;
  const auto widen = [&](Value *value) { return builder.CreateZExt(value, builder.getInt64Ty()); };
  const auto narrow = [&](Value *value) { return builder.CreateTrunc(value, number->getType()); };
  IterationSpace::Indices indices(space.sizes.size());
  Value *passed = number;
  // The launcher cuts only the loops that it must, from the outermost inwards.
  bool isWhole = true;
  for (size_t level = indices.size(); level-- > 0;) {
    llvm::Argument *own = parameters + level * abi::SlabParameters;
    isWhole &= space.fitsInInt(level);
    Value *index = passed;
    if (level > 0 && isWhole && isa<llvm::ConstantInt>(space.sizes[level])) {
      Value *size = narrow(larger(builder, space.sizes[level], builder.getInt64(1)));
      passed = builder.CreateUDiv(index, size);
      index = builder.CreateURem(index, size);
    } else if (level > 0) {
      Value *product = builder.CreateNUWMul(widen(number), widen(own + abi::SlabMultiplier));
      passed = narrow(builder.CreateLShr(product, widen(own + abi::SlabShift)));
      index = builder.CreateAdd(builder.CreateMul(passed, own + abi::SlabNegatedSize), index);
    }
    if (llvm::Argument *first = own + abi::SlabFirst; !isWhole)
      index = builder.CreateAdd(first, builder.CreateZExt(index, first->getType()));
    indices[level] = widen(index);
    isWhole = space.fitsInInt();
  }
  return indices;
}

static void runSlab(const LoopRunner &loop) {
  const Region &region = loop.region;
  llvm::Argument *count = region.function.function.arg_end() - 1;
  llvm::Argument *parameters = count - loop.space.sizes.size() * abi::SlabParameters;
  const auto run = [&](Value *number) {
    const IterationSpace::Indices indices = indicesInSlab(loop, parameters, number);
    loop.run(loop.space.iterationAt(indices), indices);
  };
  Value *me = region.call(Entry::GridThread);
  if (!(region.plan.enclosingKernel()->traits & abi::NoLoop))
    return runOneByOne(region, me, count, region.call(Entry::GridThreads), run);
  region.function.emitIf(region.builder.CreateICmpULT(me, count), "in.slab", [&] {
    // LLVM would join this test with the body's first, which the profiler could then not blame.
    region.builder.CreateIntrinsic(llvm::Intrinsic::sideeffect, {});
    run(me);
  });
}

/// Whole iterations take their turns, so `ordered` regions need no code, wherever they are.
static void runOrdered(const LoopRunner &loop, Value *end, Value *chunk) {
  const Region &region = loop.region;
  llvm::IRBuilder<> &builder = region.builder;
  region.call(Entry::OrderedStart, region.ident());
  runStaticShare(region, Among::Threads, builder.getInt64(0), end, chunk,
                 [&](Value *from, Value *to) {
                   laneByLane(region, [&] {
                     region.function.emitIf(builder.CreateICmpULT(from, to), "my.chunk", [&] {
                       region.call(Entry::OrderedWait, from);
                       loop.run(from, to);
                       region.call(Entry::OrderedPass, to);
                     });
                   });
                 });
}

void device::shareLoop(const LoopRunner &loop, Among among, Value *first, Value *end,
                       Value *chunk) {
  if (loop.region.plan.clause(OMPC_ordered))
    return runOrdered(loop, end, chunk);
  runShare(loop, among, first, end, chunk);
}

void device::emitGridLoop(const Region &region) {
  Value *chunk = chunkOf(region);
  const LoopRunner loop(region);
  if (region.plan.enclosingKernel()->chain.front()->may(Liberty::Slabs))
    runSlab(loop);
  else
    runShare(loop, Among::Grid, region.builder.getInt64(0), loop.space.count, chunk);
  loop.finish();
}

} // namespace ompc
