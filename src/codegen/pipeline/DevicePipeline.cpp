// Takes device code through its steps, from the front end's IR to the back end's.
//
// OpenMPOpt runs once, on GPU code, while the runtime is still only declared. LLVM's standard
// pipeline runs once too, with the runtime in, for the processor that the code will really run on.
#include "codegen/pipeline/DevicePipeline.h"

#include "abi/Kernel.h"
#include "codegen/machine/Adaptations.h"
#include "codegen/machine/Backend.h"
#include "codegen/machine/Processor.h"
#include "codegen/pipeline/Passes.h"
#include "frontend/library/Routines.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/MemoryLocation.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/TargetParser.h>
#include <llvm/Transforms/IPO/Internalize.h>

namespace ompc {
namespace {

using llvm::Function, llvm::GlobalValue, llvm::Module;

llvm::StringRef machineName(const Target &target) {
  switch (target.kind) {
  case Target::Kind::Nvidia:
    return "nvptx";
  case Target::Kind::Amd:
    return "amdgcn";
  default:
    return target.name;
  }
}

std::unique_ptr<Module> readBitcode(const std::string &path, const Module &user,
                                    Diagnostics &diagnostics) {
  llvm::SMDiagnostic problem;
  std::unique_ptr<Module> library = llvm::getLazyIRFileModule(path, problem, user.getContext());
  if (!library)
    throw diagnostics.error("unreadable-device-library"_id, {}, "cannot read '{0}': {1}", path,
                            problem.getMessage());
  library->setTargetTriple(user.getTargetTriple());
  library->setDataLayout(user.getDataLayout());
  return library;
}

/// Brings in what the module uses of the library, as its own.
void linkIn(Module &module, std::unique_ptr<Module> library, void (*mend)(Function &) = nullptr) {
  const auto internalize = [](Module &joined, const llvm::StringSet<> &names) {
    for (const llvm::StringRef name : names.keys()) {
      GlobalValue *global = joined.getNamedValue(name);
      if (!global || global->isDeclaration() ||
          (global->hasProtectedVisibility() && !isa<Function>(global)))
        continue; // the host looks protected variables up by name
      global->setLinkage(GlobalValue::InternalLinkage);
      // LLVM makes up calls to the C library, and must not get ours: it has another convention.
      if (!name.starts_with("_") && !routineNamed(name).has(Routine::OpenMP))
        global->setName("device_" + name);
    }
  };
  if (mend) {
    llvm::cantFail(library->materializeAll());
    llvm::for_each(*library, mend);
  }
  // These are linked even if no code is, and would make the IR depend on what is installed.
  llvm::cantFail(library->materializeMetadata());
  for (const char *name :
       {"llvm.module.flags", "llvm.ident", "nvvmir.version", "opencl.ocl.version"})
    if (llvm::NamedMDNode *provenance = library->getNamedMetadata(name))
      provenance->eraseFromParent();
  if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded,
                                internalize))
    llvm::report_fatal_error("a device library does not link");
}

/// The runtime's atomics order what a team does if they lie in its memory, and otherwise what the
/// device does. clang leaves NVIDIA's the whole system's scope. Those that do speak to the host are
/// volatile.
void narrowScopes(Function &runtimeFunction) {
  const bool isNvidia = runtimeFunction.getParent()->getTargetTriple().isNVPTX();
  for (llvm::Instruction &atomic : llvm::instructions(runtimeFunction)) {
    if (!atomic.isAtomic() || atomic.isVolatile())
      continue;
    const auto location = llvm::MemoryLocation::getOrNone(&atomic);
    const bool isTeams =
        location && llvm::getUnderlyingObject(location->Ptr)->getType()->getPointerAddressSpace() ==
                        SharedAddressSpace;
    if (isTeams || isNvidia)
      llvm::setAtomicSyncScopeID(
          &atomic, atomic.getContext().getOrInsertSyncScopeID(!isTeams   ? "device"
                                                              : isNvidia ? "block"
                                                                         : "workgroup"));
  }
}

/// With these gone, the standard pipeline does not run OpenMPOpt again.
void dropOpenMPFlags(Module &module) {
  llvm::NamedMDNode *flags = module.getOrInsertModuleFlagsMetadata();
  const auto all = llvm::to_vector(flags->operands());
  flags->clearOperands();
  for (llvm::MDNode *flag : all)
    if (!cast<llvm::MDString>(flag->getOperand(1))->getString().starts_with("openmp"))
      flags->addOperand(flag);
}

/// The runtime and ROCm's libraries leave some of their constants to the link.
void defineConstant(Module &module, llvm::StringRef name, uint32_t value) {
  if (llvm::GlobalVariable *constant = module.getNamedGlobal(name)) {
    constant->setInitializer(llvm::ConstantInt::get(constant->getValueType(), value));
    constant->setLinkage(GlobalValue::InternalLinkage);
  }
}

/// The libraries were built for no processor in particular, or for an old one.
void adoptLibraryCode(Module &module, const Target &target, const CodegenOptions &options) {
  const Processor processor = Processor::of(target, options);
  for (Function &function : module) {
    for (const char *attribute : {"target-cpu", "target-features", "no-builtins"})
      function.removeFnAttr(attribute);
    if (target.isHardwareGpu() && !function.isDeclaration()) {
      function.addFnAttr("target-cpu", processor.name);
      function.addFnAttr("target-features", processor.features);
    }
    if (llvm::StringRef name = function.getName(); name.consume_front("__ompc_driver_"))
      function.setName(name.str());
  }
}

/// One run of the pipeline over one module.
class Run : DevicePipeline {
public:
  Run(const DevicePipeline &pipeline, Module &module, Goal goal)
      : DevicePipeline(pipeline), module(module), goal(goal),
        runtime(readBitcode(resources + "/device-" + machineName(target).str() + ".bc", module,
                            diagnostics)) {}
  void allSteps();

private:
  void step(llvm::StringRef name, llvm::function_ref<void()> work);
  bool allows(Optimization which) const { return options.optimizations.allow(which); }
  bool runsOnHost() const { return !target.isHardwareGpu() && goal != Goal::OneFileAsIr; }
  void closeProgram();
  void settleTeamMemory();
  void improveGenericKernels();
  void linkRuntime();
  void removeBarriers();
  void optimize();

  Module &module;
  const Goal goal;
  std::unique_ptr<Module> runtime;
  llvm::StringSet<> usersFunctions;
};

void Run::step(llvm::StringRef name, llvm::function_ref<void()> work) {
  work();
  if (options.printAfter != name && options.printAfter != "all")
    return;
  llvm::errs() << "; ==== after " << name << " ====\n";
  for (const Function &function : module)
    if (usersFunctions.contains(function.getName().split(".kernel").first))
      llvm::errs() << function << '\n';
}

void Run::closeProgram() {
  if (goal == Goal::Program) {
    llvm::internalizeModule(module, [](const GlobalValue &global) {
      const auto *function = dyn_cast<Function>(&global);
      return function ? function->hasKernelCallingConv() : global.hasProtectedVisibility();
    });
    runPasses(module, "globaldce");
    // A profiled program runs on the simulator, which has the functions of libdevice itself.
    checkUndefined(module, *runtime, target, !mathLibraries.empty() || options.profile,
                   diagnostics);
    if (diagnostics.hasErrors())
      throw Reported{};
  }
  // LLVM infers nothing of a weak function's arguments, such as that they are only read.
  for (Function &kernel : module)
    if (kernel.hasKernelCallingConv())
      kernel.setLinkage(GlobalValue::ExternalLinkage);
  if (options.optimization >= 2 && !options.optimizeForSize)
    addDistinctVersions(module);
  if (goal == Goal::Program)
    markLinkedVariables(module);
  for (const Function &function : module)
    if (!function.isDeclaration())
      usersFunctions.insert(function.getName());
  dropFalseClaims(module);
  if (target.isHardwareGpu() && !target.schedulesLanesApart())
    takeTurnsAtLocks(module, target, goal == Goal::Program ? &diagnostics : nullptr);
  translateIndirectCalls(module);
}

void Run::settleTeamMemory() {
  if (allows(Optimization::LocalsToStack))
    returnLocalsToStack(module);
  if (target.isHardwareGpu())
    moveSharedTemporaries(module);
}

void Run::improveGenericKernels() {
  step("serial-code", [&] {
    gatherSerialCode(module, options.optimizations);
    // What has been inlined into a kernel may be left with no serial caller.
    if (allows(Optimization::LocalsToStack))
      returnLocalsToStack(module);
    budgetSharedMemory(module);
  });
  step("openmp-opt", [&] { optimizeGenericKernels(module, *runtime); });
  step("guards", [&] { mendGuards(module); });
}

void Run::linkRuntime() {
  const bool setsControls = llvm::any_of(module, [](const Function &function) {
    return routineNamed(function.getName()).has(Routine::SetsControl);
  });
  dropOpenMPFlags(module);
  if (target.kind == Target::Kind::VirtualGpu && options.optimization == 0 &&
      !options.checkOffload && goal == Goal::Program)
    trapHostMemory(module);
  chooseLeanKernels(module, *runtime, target, options);
  if (runsOnHost())
    addPolls(module);
  if (target.kind == Target::Kind::Amd)
    adaptToAmd(module);
  if (target.isHardwareGpu())
    leaveOutUnusedHeap(module, *runtime, goal == Goal::Program);

  linkIn(module, std::move(runtime), target.isHardwareGpu() ? narrowScopes : nullptr);
  for (const std::string &path : mathLibraries)
    linkIn(module, readBitcode(path, module, diagnostics));
  defineConstant(module, "__omp_rtl_debug_kind",
                 options.debugDeviceRuntime ? abi::Assertions | abi::CallTrace : 0);
  defineConstant(module, "__ompc_sets_controls", setsControls);
  const auto [major, minor, stepping] = llvm::AMDGPU::getIsaVersion(target.name);
  defineConstant(module, "__oclc_ISA_version", major * 1000 + minor * 100 + stepping);
  adoptLibraryCode(module, target, options);
}

/// The barriers have stayed calls so far, to be recognised.
void Run::removeBarriers() {
  if (allows(Optimization::Barriers))
    removeNeedlessBarriers(module);
  for (const Entry entry : {Entry::CompilersBarrier, Entry::SyncTeam})
    if (Function *barrier = findEntry(module, entry)) {
      barrier->removeFnAttr(llvm::Attribute::NoInline);
      barrier->addFnAttr(llvm::Attribute::AlwaysInline);
    }
}

void Run::optimize() {
  verify(module);
  Backend(target, options).optimize(module);
  if (runsOnHost())
    loadPositions(module);
  if (target.kind == Target::Kind::Amd)
    prepareForHip(module);
  if (target.isHardwareGpu() && goal == Goal::Program)
    markGpuServices(module, target);
  if (target.kind == Target::Kind::Nvidia) {
    lowerStackAtomics(module);
    prepareForPtx(module, target);
  }
}

void Run::allSteps() {
  step("lowering", [&] { closeProgram(); });
  step("team-memory", [&] { settleTeamMemory(); });
  // In SPMD mode every thread would repeat the main thread's reads, which the checker would take
  // for races of the user's.
  if (options.optimization > 0 && target.kind != Target::Kind::Cpu && !options.checkOffload &&
      allows(Optimization::StateMachines))
    improveGenericKernels();
  step("runtime", [&] { linkRuntime(); });
  step("lean", [&] { makeLean(module); });
  step("barriers", [&] { removeBarriers(); });
  if (runsOnHost())
    step("retarget", [&] { retargetToHost(module, target, options); });
  step("llvm", [&] { optimize(); });
}

} // namespace

void DevicePipeline::run(Module &module, Goal goal) const { Run(*this, module, goal).allSteps(); }

} // namespace ompc
