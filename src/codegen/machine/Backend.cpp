// Sets up LLVM's optimiser and code generator for one target.
#include "codegen/machine/Backend.h"

#include "codegen/lanes/IndependentLoops.h"
#include "codegen/machine/Adaptations.h"
#include "codegen/machine/IterationOrder.h"
#include "codegen/machine/NarrowCounters.h"
#include "codegen/machine/Processor.h"
#include "codegen/machine/SteppedPointers.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

#include <mutex>

namespace ompc {
namespace {

void registerBackEnd(const llvm::Triple &triple) {
  if (triple.isNVPTX()) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  } else if (triple.isAMDGCN()) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
  } else {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
  }
}

/// Registering a back end takes time, so only those in use are. Several threads may ask at once.
const llvm::Target &loadBackEnd(const llvm::Triple &triple) {
  static std::mutex registry;
  std::lock_guard lock(registry);
  if (llvm::TargetRegistry::targets().empty()) {
    // The scheduler's time grows with the square of the accesses that it keeps in view.
    setLlvmOption("dag-maps-huge-region", "64");
    // A prologue that has been moved down may probe the stack with a register that is in use.
    setLlvmOption("enable-shrink-wrap", "false");
    // To find a constant in a 32-bit subscript, this widens each term, and so doubles its price.
    setLlvmOption("disable-separate-const-offset-from-gep", "true");
  }
  std::string problem;
  if (!llvm::TargetRegistry::lookupTarget(triple, problem))
    registerBackEnd(triple);
  const llvm::Target *backEnd = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!backEnd)
    llvm::report_fatal_error(llvm::StringRef(problem));
  return *backEnd;
}

/// These passes compare each access or each branch of a loop with each other, which is worth the
/// time only up to a point.
bool isWorthRunning(llvm::StringRef pass, const llvm::Any &unit) {
  constexpr size_t MostAccesses = 512, MostInstructions = 2000;
  if (pass != "LoopVectorizePass" && pass != "LoopLoadEliminationPass")
    return true;
  const llvm::LoopInfo loops(llvm::DominatorTree(
      const_cast<llvm::Function &>(*llvm::any_cast<const llvm::Function *>(unit))));
  return llvm::none_of(loops.getLoopsInPreorder(), [](const llvm::Loop *loop) {
    size_t accesses = 0, instructions = 0;
    for (const llvm::BasicBlock *block : loop->blocks()) {
      accesses += llvm::count_if(*block, llvm::IsaPred<llvm::LoadInst, llvm::StoreInst>);
      instructions += block->size();
    }
    return loop->isInnermost() && (accesses > MostAccesses || instructions > MostInstructions);
  });
}

/// The time to select a block's instructions grows with the square of its length.
void splitLongBlocks(llvm::Function &function) {
  constexpr size_t Longest = 500;
  std::vector<llvm::Instruction *> starts;
  for (llvm::BasicBlock &block : function)
    for (size_t length = 0; llvm::Instruction &each : block)
      if (llvm::isa<llvm::PHINode, llvm::AllocaInst>(each))
        length = 0;
      else if (++length % Longest == 0)
        starts.push_back(&each);
  // LLVM would join the pieces again, unless their addresses are taken.
  for (llvm::Instruction *start : llvm::reverse(starts))
    llvm::BlockAddress::get(start->getParent()->splitBasicBlock(start));
}

/// A GPU's back end has such a pass too, which compares each product with each other.
struct LongFunctionGate : llvm::OptPassGate {
  explicit LongFunctionGate(const llvm::Module &module)
      : hasLongFunction(llvm::any_of(module, [](const llvm::Function &function) {
          return function.getInstructionCount() > 2000;
        })) {}
  bool isEnabled() const override { return hasLongFunction; }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef) const override {
    return pass != "slsr";
  }
  const bool hasLongFunction;
};

llvm::OptimizationLevel levelOf(const CodegenOptions &options) {
  using Level = llvm::OptimizationLevel;
  if (options.optimization == 0)
    return Level::O0;
  if (options.optimizeForSize)
    return Level::Os;
  return options.optimization == 1 ? Level::O1 : options.optimization == 2 ? Level::O2 : Level::O3;
}

template <class Unit>
void run(llvm::PassManager<Unit> &passes, llvm::PassBuilder &passBuilder, Unit &unit) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  passBuilder.registerModuleAnalyses(modules);
  passBuilder.registerCGSCCAnalyses(callGraph);
  passBuilder.registerFunctionAnalyses(functions);
  passBuilder.registerLoopAnalyses(loops);
  passBuilder.crossRegisterProxies(loops, functions, callGraph, modules);

  if constexpr (std::is_same_v<Unit, llvm::Module>)
    passes.run(unit, modules);
  else
    passes.run(unit, functions);
}

/// A source file's name may bring in what ptxas cannot read: an escaped quote in a string, and
/// characters beyond ASCII in a comment.
std::string forPtxas(llvm::StringRef ptx) {
  std::string text;
  bool isEscaped = false;
  for (const char c : ptx) {
    if (isEscaped && c == '"')
      text += "042";
    else
      text += llvm::isASCII(c) ? c : '?';
    isEscaped = !isEscaped && c == '\\';
  }
  return text;
}

} // namespace

struct Backend::Machine {
  llvm::OptimizationLevel level;
  bool isCpuDevice;
  Optimizations optimizations;
  std::unique_ptr<llvm::TargetMachine> generator;
};

Backend::Backend(const Target &target, const CodegenOptions &options)
    : machine(
          new Machine{levelOf(options), target.kind == Target::Kind::Cpu, options.optimizations}) {
  Processor processor = Processor::of(target, options);
  llvm::TargetOptions settings;
  settings.UseInitArray = true;
  settings.MCOptions.AsmVerbose = true;
  // ptxas does not read the form of `.file` that names a directory.
  if (!processor.triple.isNVPTX())
    settings.MCOptions.MCUseDwarfDirectory = llvm::MCTargetOptions::EnableDwarfDirectory;
  machine->generator.reset(
      loadBackEnd(processor.triple)
          .createTargetMachine(processor.triple, processor.name, processor.features, settings,
                               llvm::Reloc::PIC_, std::nullopt,
                               *llvm::CodeGenOpt::getLevel(machine->level.getSpeedupLevel())));
}

Backend::~Backend() = default;

void Backend::optimize(llvm::Module &module) const {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization = tuning.LoopInterleaving =
      tuning.LoopUnrolling = machine->level.getSpeedupLevel() >= 2;

  // `vgpu` and `cpu` code that is still NVIDIA's must not be tuned to the host's processor.
  llvm::TargetMachine *generator = machine->generator.get();
  bool isRetargeted = module.getTargetTriple().getArch() == generator->getTargetTriple().getArch();
  llvm::PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(isWorthRunning);
  llvm::PassBuilder passBuilder(isRetargeted ? generator : nullptr, tuning, std::nullopt,
                                &callbacks);
  if (machine->isCpuDevice && isRetargeted && tuning.LoopVectorization &&
      !machine->level.isOptimizingForSize())
    passBuilder.registerVectorizerStartEPCallback([&](llvm::FunctionPassManager &passes,
                                                      llvm::OptimizationLevel) {
      const auto tidying = std::make_shared<llvm::FunctionPassManager>();
      llvm::cantFail(passBuilder.parsePassPipeline(
          *tidying, "sroa,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,loop-mssa(licm),"
                    "loop(indvars,loop-deletion,loop-unroll-full),sroa,simplifycfg,gvn,"
                    "instcombine<no-verify-fixpoint>,loop-mssa(licm),adce"));
      passes.addPass(IndependentLoopsPass{{}, machine->optimizations, tidying});
    });
  if (generator->getTargetTriple().isNVPTX() &&
      machine->optimizations.allow(Optimization::SteppedPointers))
    passBuilder.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel) {
          passes.addPass(llvm::LoopSimplifyPass());
          passes.addPass(SteppedPointersPass());
        });
  passBuilder.registerVectorizerStartEPCallback(
      [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel) {
        passes.addPass(KeepIterationOrderPass());
        passes.addPass(HideNarrowCountersPass());
      });

  llvm::ModulePassManager passes;
  if (machine->level == llvm::OptimizationLevel::O0) {
    passes.addPass(llvm::AlwaysInlinerPass(/*InsertLifetime=*/false));
    passes.addPass(llvm::GlobalDCEPass());
  } else {
    passes = passBuilder.buildPerModuleDefaultPipeline(machine->level);
  }
  run(passes, passBuilder, module);
}

std::string Backend::compile(llvm::Module &module, Output output) const {
  deferInitialValues(module);
  if (module.getTargetTriple().isX86())
    llvm::for_each(module, splitLongBlocks);
  // CUDA 13.0's ptxas can crash on `.noreturn` beside a barrier for some of the warps.
  if (module.getTargetTriple().isNVPTX())
    for (llvm::Function &function : module)
      function.removeFnAttr(llvm::Attribute::NoReturn);
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream out(bytes);
  llvm::legacy::PassManager passes;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(module.getTargetTriple()));
  auto fileType = output == Output::Object ? llvm::CodeGenFileType::ObjectFile
                                           : llvm::CodeGenFileType::AssemblyFile;
  if (machine->generator->addPassesToEmitFile(passes, out, nullptr, fileType))
    llvm::report_fatal_error("the back end cannot write this kind of file");
  LongFunctionGate gate(module);
  llvm::OptPassGate &usual = module.getContext().getOptPassGate();
  module.getContext().setOptPassGate(gate);
  passes.run(module);
  module.getContext().setOptPassGate(usual);
  return module.getTargetTriple().isNVPTX() ? forPtxas(bytes) : std::string(bytes);
}

template <class Unit> void runPasses(Unit &unit, llvm::StringRef pipeline) {
  llvm::PassBuilder passBuilder;
  llvm::PassManager<Unit> passes;
  llvm::cantFail(passBuilder.parsePassPipeline(passes, pipeline));
  run(passes, passBuilder, unit);
}
template void runPasses(llvm::Module &, llvm::StringRef);
template void runPasses(llvm::Function &, llvm::StringRef);

void setLlvmOption(llvm::StringRef name, llvm::StringRef value) {
  llvm::cl::getRegisteredOptions()[name]->addOccurrence(0, name, value);
}

void verify(const llvm::Module &module) {
  std::string problems;
  llvm::raw_string_ostream out(problems);
  if (llvm::verifyModule(module, &out))
    llvm::report_fatal_error("invalid IR:\n" + llvm::Twine(problems));
}

} // namespace ompc
