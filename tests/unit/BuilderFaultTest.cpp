// Why ompc does not lower everything through OpenMPIRBuilder. Each test shows one of its faults,
// and has a row in docs/architecture.md. When one fails, LLVM has mended it: use the builder there.
#include <doctest/doctest.h>
#include <llvm/Frontend/OpenMP/OMPIRBuilder.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace {

using Builder = OpenMPIRBuilder;
using Place = Builder::InsertPointTy;
using MaybePlace = Builder::InsertPointOrErrorTy;

constexpr const char *Host = "x86_64-pc-linux-gnu", *Nvidia = "nvptx64-nvidia-cuda";

/// `void f(ptr x)`, with the builder just before its `ret`.
struct Fixture {
  explicit Fixture(const char *triple) : openmp(forMachine(Triple(triple))) {
    OpenMPIRBuilderConfig config(module.getTargetTriple().isGPU(), module.getTargetTriple().isGPU(),
                                 false, false, false, false, false);
    config.setGridValue(omp::NVPTXGridValues);
    openmp.setConfig(config);
    openmp.initialize();
    Function *function = Function::Create(FunctionType::get(ir.getVoidTy(), ir.getPtrTy(), false),
                                          Function::ExternalLinkage, "f", module);
    x = function->getArg(0);
    BasicBlock *entry = BasicBlock::Create(context, "entry", function),
               *body = BasicBlock::Create(context, "body", function);
    slots = {entry, BranchInst::Create(body, entry)->getIterator()};
    ir.SetInsertPoint(ReturnInst::Create(context, body));
  }

  Module &forMachine(const Triple &triple) {
    module.setTargetTriple(triple);
    module.setDataLayout(triple.computeDataLayout());
    return module;
  }

  /// A body that hands a value to a function.
  auto bodyWith(Value *value) {
    return [this, value](Place, Place place) {
      ir.restoreIP(place);
      ir.CreateCall(module.getOrInsertFunction("work", ir.getVoidTy(), value->getType()), value);
      return Error::success();
    };
  }

  CanonicalLoopInfo *loop() {
    return cantFail(openmp.createCanonicalLoop(
        ir, [&](Place place, Value *i) { return bodyWith(i)(place, place); }, ir.getInt64(100)));
  }

  /// Once the module is finished.
  CallInst *callOf(StringRef name) {
    Function *callee = module.getFunction(name);
    return callee && !callee->use_empty() ? cast<CallInst>(callee->user_back()) : nullptr;
  }
  uint64_t argument(StringRef callee, unsigned index) {
    return cast<ConstantInt>(callOf(callee)->getArgOperand(index))->getZExtValue();
  }

  bool has(StringRef text) const {
    std::string printed;
    raw_string_ostream(printed) << module;
    return StringRef(printed).contains(text);
  }

  LLVMContext context;
  Module module{"test", context};
  Builder openmp;
  IRBuilder<> &ir = openmp.Builder;
  Value *x;
  Place slots;
};

Error nothing(Place) { return Error::success(); }

Builder::ReductionInfo sumOf(Fixture &b, Value *copy) {
  const auto add = [&ir = b.ir](Place place, Value *a, Value *b, Value *&sum) -> MaybePlace {
    ir.restoreIP(place);
    sum = ir.CreateAdd(a, b);
    return ir.saveIP();
  };
  return {b.ir.getInt32Ty(), b.x, copy, Builder::EvalKind::Scalar, add, nullptr, nullptr, nullptr};
}

} // namespace

TEST_CASE("createParallel gives a GPU's workers no wrapper, and globalizes nothing") {
  Fixture b(Nvidia);
  Value *local = IRBuilder<>(&*b.slots.getPoint()).CreateAlloca(b.ir.getInt32Ty());
  const auto share = [](Place, Place place, Value &, Value &inner, Value *&replaced) -> MaybePlace {
    replaced = &inner;
    return place;
  };
  cantFail(b.openmp.createParallel(b.ir, b.slots, b.bodyWith(local), share, nothing, nullptr,
                                   nullptr, omp::OMP_PROC_BIND_default, false));
  b.openmp.finalize();
  CHECK(isa<ConstantPointerNull>(b.callOf("__kmpc_parallel_60")->getArgOperand(6)));
  CHECK(!b.callOf("__kmpc_alloc_shared"));
}

TEST_CASE("applyWorkshareLoop drops a GPU loop's chunk and its barrier") {
  Fixture b(Nvidia);
  cantFail(b.openmp.applyWorkshareLoop({}, b.loop(), b.slots, /*NeedsBarrier=*/true,
                                       omp::OMP_SCHEDULE_Static, b.ir.getInt64(77)));
  b.openmp.finalize();
  CHECK(b.callOf("__kmpc_for_static_loop_8u"));
  CHECK(!b.has("77"));
  CHECK(!b.callOf("__kmpc_barrier"));
}

TEST_CASE("createSections makes invalid IR for AMD") {
  Fixture b("amdgcn-amd-amdhsa");
  const Builder::StorableBodyGenCallbackTy section = b.bodyWith(b.x);
  cantFail(b.openmp.createSections(b.ir, b.slots, section, nullptr, nothing, false, false));
  b.openmp.finalize();
  CHECK(verifyModule(b.module));
}

TEST_CASE("createReductions fixes a GPU's warp size and a slot's size at compile time") {
  Fixture b(Nvidia);
  Value *copy = IRBuilder<>(&*b.slots.getPoint()).CreateAlloca(b.ir.getInt32Ty());
  cantFail(b.openmp.createReductions(b.ir, b.slots, sumOf(b, copy), false, true,
                                     /*IsTeamsReduction=*/true));
  CHECK(b.argument("__kmpc_nvptx_teams_reduce_nowait_v2", 3) == sizeof(int32_t));
  CHECK(b.has("addrspace(3) global [32 x i32]"));
}

TEST_CASE("createBarrier knows no place without debug information") {
  Fixture b(Nvidia);
  cantFail(b.openmp.createBarrier(b.ir, omp::OMPD_barrier));
  CHECK(b.has(";unknown;unknown;0;0;;"));
}

TEST_CASE("createAtomicUpdate makes a loop of a floating-point add") {
  Fixture b(Nvidia);
  b.ir.SetInsertPoint(BasicBlock::Create(b.context, "open", b.ir.GetInsertBlock()->getParent()));
  Builder::AtomicOpValue x{b.x, b.ir.getFloatTy()};
  Value *one = ConstantFP::get(x.ElemTy, 1);
  const auto add = [&](Value *old, IRBuilder<> &ir) -> Expected<Value *> {
    return ir.CreateFAdd(old, one);
  };
  cantFail(b.openmp.createAtomicUpdate(b.ir, b.slots, x, one, AtomicOrdering::Monotonic,
                                       AtomicRMWInst::FAdd, add, true));
  CHECK(b.has("cmpxchg"));
}

TEST_CASE("createTask fixes the number of dependences, and lets a detached task complete") {
  Fixture b(Host);
  const Builder::DependData dependence(omp::RTLDependenceKindTy::DepIn, b.ir.getInt8Ty(), b.x);
  cantFail(b.openmp.createTask(b.ir, b.slots, b.bodyWith(b.x), true, nullptr, nullptr, {dependence},
                               false, /*EventHandle=*/b.x));
  b.openmp.finalize();
  constexpr uint64_t Detachable = 0x40;
  CHECK(b.argument("__kmpc_omp_task_with_deps", 3) == 1);
  CHECK((b.argument("__kmpc_omp_task_alloc", 2) & Detachable) == 0);
}

TEST_CASE("createTask takes a GPU's heap even for a task that runs at once") {
  Fixture b(Nvidia);
  cantFail(b.openmp.createTask(b.ir, b.slots, b.bodyWith(b.x), true, nullptr,
                               /*IfCondition=*/b.ir.getFalse()));
  b.openmp.finalize();
  CHECK(b.callOf("__kmpc_omp_task_alloc"));
}

TEST_CASE("createTaskloop calls the entry that has no 'strict'") {
  Fixture b(Host);
  CanonicalLoopInfo *loop = nullptr;
  const auto body = [&](Place, Place place) {
    b.ir.restoreIP(place);
    loop = b.loop();
    return Error::success();
  };
  cantFail(b.openmp.createTaskloop(
      b.ir, b.slots, body, [&]() -> Expected<CanonicalLoopInfo *> { return loop; },
      b.ir.getInt64(0), b.ir.getInt64(99), b.ir.getInt64(1)));
  b.openmp.finalize();
  CHECK(b.callOf("__kmpc_taskloop"));
  CHECK(!b.callOf("__kmpc_taskloop_5"));
}

TEST_CASE("createScan keeps the whole loop's values on the heap") {
  Fixture b(Nvidia);
  ScanInfo *scan = cantFail(b.openmp.scanInfoInitialize());
  const auto body = [&](Place place, Value *) {
    b.ir.restoreIP(place);
    return b.openmp.createScan(b.ir, b.slots, b.x, b.ir.getInt32Ty(), true, scan).takeError();
  };
  cantFail(b.openmp.createCanonicalScanLoops(b.ir, body, b.ir.getInt32(0), b.ir.getInt32(100),
                                             b.ir.getInt32(1), false, false, {}, "scan", scan));
  CHECK(b.callOf("malloc"));
}

TEST_CASE(
    "emitUserDefinedMapper recurses, so a long list overflows the stack and a ring never ends") {
  Fixture b(Host);
  Builder::MapInfosTy next;
  const auto items = [&](Place, Value *element, Value *) -> Builder::MapInfosOrErrorTy {
    next.BasePointers = next.Pointers = {element};
    next.Sizes = {b.ir.getInt64(8)};
    next.Types = {omp::OpenMPOffloadMappingFlags::OMP_MAP_TO};
    return next;
  };
  const auto itself = [&](unsigned) -> Expected<Function *> {
    return b.module.getFunction("list");
  };
  Function *mapper =
      cantFail(b.openmp.emitUserDefinedMapper(items, b.ir.getInt64Ty(), "list", itself));
  CHECK(b.callOf("list")->getFunction() == mapper);
}

TEST_CASE("finalize gives a static variable no offload entry") {
  Fixture b(Host);
  auto *variable = new GlobalVariable(b.module, b.ir.getInt32Ty(), false,
                                      GlobalValue::InternalLinkage, b.ir.getInt32(0), "own");
  b.openmp.OffloadInfoManager.registerDeviceGlobalVarEntryInfo(
      "own", variable, 4, OffloadEntriesInfoManager::OMPTargetGlobalVarEntryTo,
      variable->getLinkage());
  b.openmp.finalize();
  CHECK(!b.has("offloading.entry"));
}
