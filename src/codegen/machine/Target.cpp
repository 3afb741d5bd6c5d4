// The names of the devices, and what LLVM must be told about each processor.
#include "codegen/machine/Target.h"

#include "codegen/machine/Processor.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/TargetParser/TargetParser.h>

namespace ompc {
namespace {

struct NvidiaGpu {
  llvm::StringRef name;
  /// The oldest PTX that knows the processor and has `alloca`, so that old toolkits accept it.
  unsigned ptxVersion;
};

constexpr NvidiaGpu NvidiaGpus[] = {{"sm_52", 73},  {"sm_53", 73},  {"sm_60", 73},  {"sm_61", 73},
                                    {"sm_62", 73},  {"sm_70", 73},  {"sm_72", 73},  {"sm_75", 73},
                                    {"sm_80", 73},  {"sm_86", 73},  {"sm_87", 74},  {"sm_89", 78},
                                    {"sm_90", 78},  {"sm_90a", 80}, {"sm_100", 86}, {"sm_101", 86},
                                    {"sm_103", 88}, {"sm_110", 90}, {"sm_120", 87}, {"sm_121", 88}};

const NvidiaGpu *findNvidiaGpu(llvm::StringRef name) {
  auto found = llvm::find_if(NvidiaGpus, [&](const NvidiaGpu &gpu) { return gpu.name == name; });
  return found == std::end(NvidiaGpus) ? nullptr : found;
}

/// OpenMP's runtime supports AMD's GPUs from the ninth generation on.
bool isAmdGpu(llvm::StringRef name) {
  return name.starts_with("gfx") && llvm::AMDGPU::getIsaVersion(name).Major >= 9;
}

} // namespace

std::optional<Target> Target::device(llvm::StringRef name) {
  if (name == "vgpu")
    return Target{Kind::VirtualGpu, name.str()};
  if (name == "cpu")
    return Target{Kind::Cpu, name.str()};
  if (findNvidiaGpu(name))
    return Target{Kind::Nvidia, name.str()};
  if (isAmdGpu(name))
    return Target{Kind::Amd, name.str()};
  return std::nullopt;
}

std::vector<llvm::StringRef> Target::deviceNames() {
  std::vector<llvm::StringRef> names{"vgpu", "cpu"};
  for (const NvidiaGpu &gpu : NvidiaGpus)
    names.push_back(gpu.name);
  llvm::SmallVector<llvm::StringRef> amdNames;
  llvm::AMDGPU::fillValidArchListAMDGCN(amdNames);
  llvm::copy_if(amdNames, std::back_inserter(names), isAmdGpu);
  return names;
}

llvm::Triple Target::triple() const {
  if (kind == Kind::Host)
    return llvm::Triple("x86_64-pc-linux-gnu");
  return llvm::Triple(kind == Kind::Amd ? "amdgcn-amd-amdhsa" : "nvptx64-nvidia-cuda");
}

Processor Processor::of(const Target &target, const CodegenOptions &options) {
  if (target.kind == Target::Kind::Nvidia)
    return {target.triple(), target.name,
            "+ptx" + std::to_string(findNvidiaGpu(target.name)->ptxVersion)};
  if (target.kind == Target::Kind::Amd)
    return {target.triple(), target.name, "+wavefrontsize" + std::to_string(target.warpSize())};
  return {Target().triple(), options.hostCpu, options.hostFeatures};
}

} // namespace ompc
