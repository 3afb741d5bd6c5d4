// The options that shape the generated code: -O, -g, -f and -m.
#include "driver/options/OptionGroups.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace ompc {
namespace {

using llvm::StringRef;

constexpr StringRef FeatureNames[] = {
#define X86_FEATURE(ENUMERATOR, NAME) NAME,
#include <llvm/TargetParser/X86TargetParser.def>
};

void setFastMath(CodegenOptions &codegen, bool isOn) {
  codegen.fastMath = isOn;
  codegen.mathSetsErrno = !isOn;
}

void setOptimization(CodegenOptions &codegen, StringRef level, Diagnostics &diagnostics) {
  codegen.optimizeForSize = level == "s" || level == "z";
  if (unsigned number; !level.getAsInteger(10, number)) {
    codegen.optimization = std::min(number, 3U);
  } else if (level.empty() || level == "g") {
    codegen.optimization = 1;
  } else if (level == "fast") {
    codegen.optimization = 3;
    setFastMath(codegen, true);
  } else {
    checkChoice(diagnostics, "-O", level, {"0", "1", "2", "3", "fast", "g", "s", "z"});
    codegen.optimization = 2;
  }
}

void addFeature(CodegenOptions &codegen, StringRef name, bool isOn) {
  std::string &list = codegen.hostFeatures;
  list += (list.empty() ? "" : ",") + ((isOn ? "+" : "-") + name).str();
}

void setProcessor(CodegenOptions &codegen, StringRef name, Diagnostics &diagnostics) {
  if (name != "native") {
    if (Target::device(name))
      throw diagnostics
          .error("device-as-processor"_id, {}, "'-march=' names the host's processor, not a device")
          .note({}, "use '--offload-arch={0}'", name);
    llvm::SmallVector<StringRef> processors = {"native"};
    llvm::X86::fillValidCPUArchList(processors, /*Only64Bit=*/true);
    checkChoice(diagnostics, "-march=", name, processors);
    codegen.hostCpu = name;
    return;
  }

  // A virtual machine may hide features that its processor's name promises. Those that are off go
  // first, since switching one off also switches off all that build on it.
  codegen.hostCpu = llvm::sys::getHostCPUName();
  std::string chosen = std::exchange(codegen.hostFeatures, "");
  llvm::StringMap<bool> present = llvm::sys::getHostCPUFeatures();
  for (bool isOn : {false, true})
    for (StringRef feature : FeatureNames)
      if (present.contains(feature) && present[feature] == isOn)
        addFeature(codegen, feature, isOn);
  if (!chosen.empty())
    codegen.hostFeatures += "," + chosen;
}

/// -fname and -fno-name.
void addSwitch(OptionTable &table, StringRef name, StringRef help, bool &setting) {
  bool isOn = !name.consume_front("no-");
  table.flag(("-f" + name).str(), isOn ? help : "", set(setting, true));
  table.flag(("-fno-" + name).str(), isOn ? "" : help, set(setting, false));
}

void addMachineOptions(OptionTable &table, CodegenOptions &codegen, Diagnostics &diagnostics) {
  table.value("-march=NAME", "The host's processor, also for vgpu and cpu; or native",
              [&](StringRef name) { setProcessor(codegen, name, diagnostics); });
  table.value("-m[no-]FEATURE", "Use or avoid a feature of it, as in -mavx2", [&](StringRef name) {
    StringRef feature = name;
    bool isOn = !feature.consume_front("no-");
    if (feature.empty() || !llvm::is_contained(FeatureNames, feature))
      throw table.reportUnknown(("-m" + name).str());
    addFeature(codegen, feature, isOn);
  });
}

void addHardeningOptions(OptionTable &table, CodegenOptions &codegen) {
  const auto protect = [&](StringRef spelling, StringRef help, StackProtector level) {
    table.flag(spelling, help, [&codegen, level] { codegen.stackProtector = level; });
  };
  protect("-fstack-protector", "Stop at an overrun of the host's stack; also -strong and -all",
          StackProtector::WithBuffers);
  protect("-fstack-protector-strong", "", StackProtector::Strong);
  protect("-fstack-protector-all", "", StackProtector::All);
  protect("-fno-stack-protector", "", StackProtector::None);
  addSwitch(table, "stack-clash-protection", "Touch each page of a large frame on the host",
            codegen.probeStack);
}

} // namespace

void addCodegenOptions(OptionTable &table, Options &options, Diagnostics &diagnostics) {
  CodegenOptions &codegen = options.codegen;
  table.group("Code generation");
  table.value("-O[LEVEL]", "Optimise: 0 (default) to 3, fast, g, s or z", [&](StringRef level) {
    setOptimization(codegen, level, diagnostics);
    options.hasLevel = true;
  });
  table.flag("-g", "Add debugging information, to kernels too", set(codegen.debugInfo));
  for (StringRef spelling :
       {"-g1", "-g2", "-g3", "-ggdb", "-ggdb1", "-ggdb2", "-ggdb3", "-gdwarf", "-gdwarf-2",
        "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-gline-tables-only"})
    table.flag(spelling, "", set(codegen.debugInfo));
  table.flag("-g0", "", set(codegen.debugInfo, false));
  addMachineOptions(table, codegen, diagnostics);

  table.flag("-ffast-math", "Let floating-point arithmetic be rearranged",
             [&] { setFastMath(codegen, true); });
  table.flag("-fno-fast-math", "", [&] { setFastMath(codegen, false); });
  table.value("-ffp-contract=WHEN", "Fuse multiply and add: on, fast or off", [&](StringRef when) {
    checkChoice(diagnostics, "-ffp-contract=", when, {"on", "fast", "off"});
    codegen.contraction = when != "off";
  });
  addSwitch(table, "no-math-errno", "Assume that nobody reads errno after a maths call",
            codegen.mathSetsErrno);
  addSwitch(table, "no-strict-aliasing", "Let pointers of any types alias", codegen.strictAliasing);
  addSwitch(table, "wrapv", "Let signed arithmetic wrap around", codegen.signedOverflowWraps);
  table.flag("-fno-strict-overflow", "", set(codegen.signedOverflowWraps));
  addSwitch(table, "common", "Merge variables that several files define without a value",
            codegen.commonSymbols);
  addSwitch(table, "PIC", "Make code for a shared library", codegen.sharedLibraryCode);
  addSwitch(table, "pic", "", codegen.sharedLibraryCode);
  table.flag("-fno-omit-frame-pointer", "Keep frame pointers", set(codegen.keepFramePointer));
  table.flag("-fomit-frame-pointer", "", set(codegen.keepFramePointer, false));
  table.value("-fvisibility=KIND", "default, hidden or protected", [&](StringRef kind) {
    checkChoice(diagnostics, "-fvisibility=", kind, {"default", "hidden", "protected"});
    codegen.visibility = kind;
  });
  addSwitch(table, "no-builtin", "Assume nothing of the host's C library", codegen.knowsLibrary);
  table.value("-fno-builtin-[NAME]", "", append(codegen.notBuiltIn));
  addHardeningOptions(table, codegen);
}

std::vector<std::string> enabledFeatures(const CodegenOptions &options) {
  llvm::StringMap<bool> isOn;
  auto switchFeature = [&](StringRef name, bool on) {
    isOn[name] = on;
    llvm::X86::updateImpliedFeatures(name, on, isOn);
  };
  llvm::SmallVector<StringRef> ofProcessor;
  llvm::X86::getFeaturesForCPU(options.hostCpu, ofProcessor);
  for (StringRef name : ofProcessor)
    switchFeature(name, true);
  for (StringRef change : llvm::split(options.hostFeatures, ','))
    if (!change.empty())
      switchFeature(change.drop_front(), change.front() == '+');

  std::vector<std::string> enabled;
  for (StringRef name : FeatureNames)
    if (isOn.lookup(name))
      enabled.push_back(name.str());
  return enabled;
}

void addOptionsWithoutEffect(OptionTable &table) {
  // Each of these is also accepted as -fno-NAME.
  constexpr const char *Switches =
      "lto fat-lto-objects use-linker-plugin offload-lto PIE pie plt semantic-interposition "
      "unroll-loops unroll-all-loops peel-loops tree-vectorize tree-loop-vectorize "
      "tree-slp-vectorize vectorize slp-vectorize inline inline-functions prefetch-loop-arrays "
      "expensive-optimizations align-functions align-loops optimize-sibling-calls "
      "function-sections data-sections merge-constants ident hosted "
      "unsafe-math-optimizations associative-math reciprocal-math finite-math-only signed-zeros "
      "trapping-math cx-limited-range cf-protection exceptions unwind-tables "
      "asynchronous-unwind-tables "
      "diagnostics-show-option diagnostics-show-caret verbose-asm openmp-simd openmp-extensions "
      "openmp-target-fast openmp-target-ignore-env-vars openmp-assume-no-thread-state "
      "openmp-assume-no-nested-parallelism openmp-assume-teams-oversubscription "
      "openmp-assume-threads-oversubscription openmp-cuda-mode openmp-offload-mandatory";
  constexpr const char *Flags =
      "-pipe -pedantic -pedantic-errors -Qunused-arguments -m64 -fsigned-char -fno-unsigned-char "
      "-fstrict-overflow -fno-rounding-math -mno-omit-leaf-frame-pointer -momit-leaf-frame-pointer "
      "-grecord-gcc-switches --offload-new-driver -nocudalib";
  constexpr const char *Settings =
      "-flto= -foffload-lto= -mtune= -mcpu= -mfpmath= -mcmodel= -mprefer-vector-width= "
      "-fopenmp-version= -fcf-protection= -fmessage-length= "
      "-falign-functions= -falign-loops= -finline-limit= -fexcess-precision= -ffile-prefix-map= "
      "-fdebug-prefix-map= -Wa,";

  for (StringRef name : llvm::split(Switches, ' '))
    for (StringRef prefix : {"-f", "-fno-"})
      table.flag((prefix + name).str(), "", [] {});
  for (StringRef spelling : llvm::split(Flags, ' '))
    table.flag(spelling, "", [] {});
  for (StringRef usage : llvm::split(Settings, ' '))
    table.value(usage, "", [](StringRef) {});
  table.value("--param NAME=VALUE", "", [](StringRef) {});
}

} // namespace ompc
