// The host's side and a device's.
#include "codegen/Sides.h"

#include "codegen/host/Host.h"
#include "codegen/offload/Offload.h"

namespace ompc {
namespace {

using llvm::Value;

class HostSide final : public OpenMPEmitter {
  using OpenMPEmitter::OpenMPEmitter;

  void emitOwnLeaf(const Region &region) override {
    // clang-format off
    switch (region.plan.kind) {
    case OMPD_parallel:          return host::emitParallel(region);
    case OMPD_teams:             return host::emitTeams(region);
    case OMPD_task:              return host::emitTask(region);
    case OMPD_taskloop:          return host::emitTaskloop(region);
    case OMPD_taskgroup:         return host::inTaskgroup(region, [&] { region.emitContents(); });
    case OMPD_taskwait:
    case OMPD_taskyield:         return host::emitTaskwait(region);
    case OMPD_depobj:            return host::emitDepobj(region);
    case OMPD_dispatch:          return host::emitDispatch(region);
    case OMPD_interop:           return host::emitInterop(region);
    case OMPD_target:            return emitTarget(region);
    case OMPD_target_data:
    case OMPD_target_enter_data:
    case OMPD_target_exit_data:
    case OMPD_target_update:     return emitDataConstruct(region);
    default:                     llvm::report_fatal_error("no lowering for " + nameOf(region.plan.kind));
    }
    // clang-format on
  }

  /// The implicit parallel region round the whole program ends with a barrier, and target tasks may
  /// still be using main's variables.
  void beginBody(FunctionEmitter &function, const Stmt &) override {
    const auto isTargetTask = [](const RegionPlan *first) {
      return first->clause(OMPC_nowait) && isTargetFamily(first->kind);
    };
    if (!region && function.definition->name == "main" &&
        llvm::any_of(plans.directives, isTargetTask))
      function.addCleanup([this] { builder.createTaskwait(module.builder); });
  }

  Value *addressOfStatic(FunctionEmitter &, const VarDecl &variable) override {
    return plans.unit.openmp.groupPrivate.contains(&variable) ? host::groupVariable(*this, variable)
                                                              : nullptr;
  }
  Value *chunkOf(const Region &region) override { return region.chunk(OMPC_schedule); }
  void shareLoop(const LoopRunner &loop, Among, Value *first, Value *end, Value *chunk) override {
    host::shareLoop(loop, first, end, chunk);
  }
  void reduce(const Region &region, llvm::ArrayRef<PartialResult> results) override {
    host::reduce(region, results);
  }
  Value *allocate(FunctionEmitter &function, const Copy &copy, const Home &home,
                  Value *bytes) override {
    return host::allocate(*this, function, copy, home, bytes);
  }
};

class DeviceSide final : public OpenMPEmitter {
  using OpenMPEmitter::OpenMPEmitter;

  void emitOwnLeaf(const Region &region) override {
    // clang-format off
    switch (region.plan.kind) {
    case OMPD_parallel:  return device::emitParallel(region);
    case OMPD_teams:     return emitWithPrivates(region);
    case OMPD_task:
    case OMPD_taskloop:  return device::emitTask(region);
    case OMPD_taskgroup:
    case OMPD_taskwait:
    case OMPD_taskyield: return device::awaitTasks(region);
    case OMPD_depobj:    return host::emitDepobj(region);
    case OMPD_dispatch:  return region.emitContents();
    default:             llvm::report_fatal_error("no lowering for " + nameOf(region.plan.kind));
    }
    // clang-format on
  }

  void beginBody(FunctionEmitter &function, const Stmt &body) override {
    if (const Liberty *liberty = region ? nullptr : plans.spmdizationOf(*function.definition))
      recordSpmdization(*this, function.function, *liberty);
    device::allocateSkippable(*this, function, body);
  }

  Value *addressOfStatic(FunctionEmitter &function, const VarDecl &variable) override {
    if (plans.isTeamShared(variable)) {
      Value *storage = device::teamSharedStorage(*this, variable);
      instrumentation().variable(function, variable, storage);
      return storage;
    }
    if (!plans.isLinked(variable))
      return nullptr;
    return module.builder.CreateLoad(module.builder.getPtrTy(), linkPointer(*this, variable),
                                     variable.name);
  }
  Value *chunkOf(const Region &region) override { return device::chunkOf(region); }
  void shareLoop(const LoopRunner &loop, Among among, Value *first, Value *end,
                 Value *chunk) override {
    device::shareLoop(loop, among, first, end, chunk);
  }
  void reduce(const Region &region, llvm::ArrayRef<PartialResult> results) override {
    for (const PartialResult &result : results)
      device::reduce(region, result);
  }
  Value *allocate(FunctionEmitter &function, const Copy &copy, const Home &home,
                  Value *bytes) override {
    return device::allocate(*this, function, copy, home, bytes);
  }
};

} // namespace

std::unique_ptr<OpenMPEmitter> makeOpenMPEmitter(llvm::Module &module, const Plans &plans,
                                                 const Target &target,
                                                 const CodegenOptions &options) {
  if (target.isDevice())
    return std::make_unique<DeviceSide>(module, plans, target, options);
  return std::make_unique<HostSide>(module, plans, target, options);
}

} // namespace ompc
