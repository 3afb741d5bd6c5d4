// The options of OpenMP and offloading, above all the choice of devices.
#include "driver/options/OptionGroups.h"
#include "driver/system/Gpus.h"

#include "codegen/pipeline/DevicePipeline.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

namespace ompc {

using llvm::StringRef;

DeviceOptions::DeviceOptions(OptionTable &table, Options &options, Diagnostics &diagnostics)
    : options(options), diagnostics(diagnostics) {
  CodegenOptions &codegen = options.codegen;
  table.group("OpenMP and devices");
  table.value("--offload-arch NAME,...", "vgpu (default), cpu, sm_NN, gfxNNN or native",
              [this](StringRef names) {
                for (StringRef name : llvm::split(names, ','))
                  addDevice(name);
              });
  table.value("-fopenmp-targets=TRIPLE,...", "Choose devices as clang does",
              [this](StringRef triples) {
                for (StringRef triple : llvm::split(triples, ','))
                  addMaker(triple);
              });
  table.value("-Xopenmp-target -march=NAME", "The model, for -fopenmp-targets",
              [this](StringRef flags) { addFlags(flags); });
  table.value("-foffload=TARGET[=-march=NAME]", "Choose devices as gcc does",
              [this](StringRef value) { addGccOffload(value); });
  table.value("-foffload-options=FLAGS", "", [this](StringRef value) { addGccOffload(value); });

  table.flag("-fopenmp", "Obey OpenMP directives (default)", set(options.preprocessor.openMP));
  table.value("-fopenmp=LIBRARY", "", [&](StringRef) { options.preprocessor.openMP = true; });
  table.flag("-fno-openmp", "Ignore them", set(options.preprocessor.openMP, false));

  table.value("-fsanitize=offload", "Check the program's mappings and races as it runs",
              [&](StringRef checker) {
                checkChoice(diagnostics, "-fsanitize=", checker, {"offload"});
                codegen.checkOffload = true;
              });
  table.value("-fno-sanitize=CHECKER", "", [&](StringRef checker) {
    codegen.checkOffload &= checker != "offload" && checker != "all";
  });
  table.flag("--profile", "Run on a simulated GPU, and say why each kernel is slow",
             set(codegen.profile));
  table.value("--profile=MODEL", "The same for v100, t4, a100 or h100 (default)",
              [&](StringRef model) {
                const llvm::StringMap<StringRef> devices = {
                    {"v100", "sm_70"}, {"t4", "sm_75"}, {"a100", "sm_80"}, {"h100", "sm_90"}};
                checkChoice(diagnostics, "--profile=", model, {"v100", "t4", "a100", "h100"});
                codegen.profile = true;
                profiled = Target::device(devices.at(model));
              });
  table.flag("-fopenmp-no-spmdization", "Keep generic kernels generic",
             [&] { codegen.optimizations.disable(Optimization::Spmdization); });
  table.value("-fompc-disable=NAME,...", "Switch these of ompc's optimisations off",
              [&](StringRef names) {
                for (const StringRef name : llvm::split(names, ',')) {
                  checkChoice(diagnostics, "-fompc-disable=", name, OptimizationNames);
                  codegen.optimizations.disable(
                      Optimization(llvm::find(OptimizationNames, name) - OptimizationNames));
                }
              });
  table.value("-fompc-print-after=STEP",
              "Print the device code after this step of its pipeline, or 'all'",
              [&](StringRef step) {
                if (step != "all")
                  checkChoice(diagnostics, "-fompc-print-after=", step, DevicePipeline::Steps);
                codegen.printAfter = step;
              });
  table.flag("-fopenmp-target-debug", "Use the device runtime that checks and traces itself",
             set(codegen.debugDeviceRuntime));
  table.value("-fopenmp-target-debug=LEVEL", "",
              [&](StringRef level) { codegen.debugDeviceRuntime = level != "0"; });
  table.flag("-fopenmp-reproducible-reductions", "Give a sum the same bits for any launch",
             set(codegen.reproducibleReductions));

  table.value("--cuda-path FOLDER", "Where the CUDA toolkit is",
              store(options.toolkits.cudaFolder));
  table.value("--rocm-path FOLDER", "Where ROCm is", store(options.toolkits.rocmFolder));
  table.value("-Xcuda-ptxas WORD", "Hand a word to ptxas, such as -v", append(options.ptxasFlags));
}

void DeviceOptions::addDevice(StringRef name) {
  std::optional<Target> device = name == "native" ? nativeDevice() : Target::device(name);
  if (!device) {
    std::vector<StringRef> names = Target::deviceNames();
    names.emplace_back("native");
    throw diagnostics
        .error("unknown-device"_id, {}, "unknown device '{0}'{1}", name, didYouMean(name, names))
        .note({}, "the devices are {0}", llvm::join(names, ", "));
  }
  if (!llvm::is_contained(options.devices, *device))
    options.devices.push_back(*device);
}

void DeviceOptions::addMaker(StringRef triple) {
  if (triple.starts_with("nvptx"))
    makers.push_back(Target::Kind::Nvidia);
  else if (triple.starts_with("amdgcn"))
    makers.push_back(Target::Kind::Amd);
  else if (triple.starts_with("x86_64") || triple == "disable")
    addDevice("cpu");
  else if (triple != "default")
    throw diagnostics.error("unknown-offload-target"_id, {}, "ompc cannot offload to '{0}'", triple)
        .note({}, "it knows nvptx64-nvidia-cuda, amdgcn-amd-amdhsa and x86_64-pc-linux-gnu");
}

/// Of the flags meant for another compiler's device side, only the model matters here.
void DeviceOptions::addFlags(StringRef flags) {
  for (StringRef flag : llvm::split(flags, ' '))
    if (flag.consume_front("-march=") || flag.consume_front("-misa=") ||
        flag.consume_front("-march-map=") || flag.consume_front("--offload-arch="))
      addDevice(flag);
}

/// TARGETS, TARGETS=FLAGS or FLAGS.
void DeviceOptions::addGccOffload(StringRef value) {
  if (value.starts_with("-"))
    return addFlags(value);
  auto [triples, flags] = value.split('=');
  for (StringRef triple : llvm::split(triples, ','))
    addMaker(triple);
  addFlags(flags);
}

void DeviceOptions::finish() {
  for (Target::Kind maker : makers) {
    if (llvm::any_of(options.devices, [&](const Target &device) { return device.kind == maker; }))
      continue;
    bool isNvidia = maker == Target::Kind::Nvidia;
    std::optional<std::string> installed = isNvidia ? findNvidiaGpu() : findAmdGpu();
    addDevice(installed.value_or(isNvidia ? "sm_80" : "gfx90a"));
  }
  if (const std::string names = llvm::sys::Process::GetEnv("OMPC_ARCH").value_or("");
      !names.empty()) {
    const std::vector<Target> named = std::exchange(options.devices, {});
    for (StringRef name : llvm::split(names, ','))
      addDevice(name);
    if (!named.empty() && named != options.devices && options.stage > Stage::Preprocess)
      llvm::errs() << "ompc: note: OMPC_ARCH=" << names << " takes the place of "
                   << named.front().name << '\n';
  }
  if (options.codegen.profile && !options.codegen.checkOffload) {
    const auto named = std::ranges::find(options.devices, Target::Kind::Nvidia, &Target::kind);
    options.devices = {
        profiled.value_or(named != options.devices.end() ? *named : *Target::device("sm_90"))};
    options.codegen.debugInfo = true;
  }
  for (const Target &device : options.devices)
    if (options.codegen.checkOffload && device.kind != Target::Kind::VirtualGpu)
      throw diagnostics
          .error("checker-needs-vgpu"_id, {}, "'-fsanitize=offload' cannot check code for '{0}'",
                 device.name)
          .note({}, "it works on the virtual GPU; use '--offload-arch=vgpu'");
}

} // namespace ompc
