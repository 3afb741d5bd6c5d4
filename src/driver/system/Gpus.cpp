// Asks the GPU drivers what they drive, and looks for CUDA and ROCm where they are usually put.
#include "driver/system/Gpus.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace ompc {
namespace {

using llvm::StringRef;
using llvm::sys::Process;
namespace fs = llvm::sys::fs;

/// The first of the folders, each with one of the endings, that exists.
std::optional<std::string> firstExisting(llvm::ArrayRef<std::string> folders,
                                         llvm::ArrayRef<StringRef> endings) {
  for (const std::string &folder : folders)
    for (StringRef ending : endings)
      if (std::string path = folder + ending.str(); !folder.empty() && fs::exists(path))
        return path;
  return std::nullopt;
}

std::vector<std::string> cudaFolders(const Toolkits &toolkits) {
  if (!toolkits.cudaFolder.empty())
    return {toolkits.cudaFolder};
  return {Process::GetEnv("CUDA_HOME").value_or(""), Process::GetEnv("CUDA_PATH").value_or(""),
          "/usr/local/cuda"};
}

std::vector<std::string> findLibdevice(const Toolkits &toolkits) {
  using llvm::sys::path::parent_path;
  // The toolkit of ptxas comes first. There is none if ptxas is only a script that starts it.
  std::vector<std::string> folders = cudaFolders(toolkits);
  if (llvm::SmallString<128> ptxas; !fs::real_path(findPtxas(toolkits).value_or(""), ptxas))
    folders.insert(folders.begin(), parent_path(parent_path(ptxas)).str());
  // The second ending is where Debian's nvidia-cuda-toolkit puts it.
  if (auto path = firstExisting(folders, {"/nvvm/libdevice/libdevice.10.bc",
                                          "/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc"}))
    return {*path};
  return {};
}

std::vector<std::string> findRocmLibraries(const Target &device, const Toolkits &toolkits) {
  std::vector<std::string> roots = {toolkits.rocmFolder};
  if (toolkits.rocmFolder.empty())
    roots = {Process::GetEnv("ROCM_PATH").value_or(""), "/opt/rocm", "/usr/lib/x86_64-linux-gnu"};
  std::optional<std::string> folder = firstExisting(roots, {"/amdgcn/bitcode/"});
  if (!folder)
    return {};

  // Each oclc library defines one constant that the others branch on. The pipeline defines the
  // processor's number itself, so that a release of ROCm serves newer GPUs too.
  std::vector<std::string> libraries;
  for (const std::string &name : std::initializer_list<std::string>{
           "ocml", "ockl", "oclc_abi_version_500", "oclc_daz_opt_off", "oclc_finite_only_off",
           "oclc_unsafe_math_off", "oclc_correctly_rounded_sqrt_on",
           device.warpSize() == 64 ? "oclc_wavefrontsize64_on" : "oclc_wavefrontsize64_off"}) {
    std::string path = *folder + name + ".bc";
    if (fs::exists(path))
      libraries.push_back(path);
    else if (name == "ocml")
      return {}; // The others come and go between releases.
  }
  return libraries;
}

} // namespace

std::optional<std::string> findNvidiaGpu() {
  auto driver = llvm::sys::DynamicLibrary::getPermanentLibrary("libcuda.so.1");
  auto *start = reinterpret_cast<int (*)(unsigned)>(driver.getAddressOfSymbol("cuInit"));
  auto *query =
      reinterpret_cast<int (*)(int *, int, int)>(driver.getAddressOfSymbol("cuDeviceGetAttribute"));
  constexpr int CapabilityMajor = 75, CapabilityMinor = 76, FirstDevice = 0;
  int major = 0, minor = 0;
  if (!start || !query || start(0) != 0 || query(&major, CapabilityMajor, FirstDevice) != 0 ||
      query(&minor, CapabilityMinor, FirstDevice) != 0)
    return std::nullopt;
  return llvm::formatv("sm_{0}{1}", major, minor);
}

std::optional<std::string> findAmdGpu() {
  for (unsigned node = 0;; ++node) {
    auto properties = llvm::MemoryBuffer::getFileAsStream("/sys/class/kfd/kfd/topology/nodes/" +
                                                          llvm::Twine(node) + "/properties");
    if (!properties)
      return std::nullopt;
    // 90010 is gfx90a, and 0 is a processor.
    StringRef digits = (*properties)->getBuffer().split("gfx_target_version ").second;
    if (unsigned version; !digits.consumeInteger(10, version) && version != 0)
      return llvm::formatv("gfx{0}{1}{2:x-}", version / 10000, version / 100 % 100, version % 100);
  }
}

Target nativeDevice() {
  for (auto *findGpu : {findNvidiaGpu, findAmdGpu})
    if (std::optional<Target> gpu = Target::device(findGpu().value_or("")))
      return *gpu;
  return *Target::device("cpu");
}

std::optional<std::string> findPtxas(const Toolkits &toolkits) {
  if (toolkits.cudaFolder.empty())
    if (llvm::ErrorOr<std::string> onPath = llvm::sys::findProgramByName("ptxas"))
      return *onPath;
  return firstExisting(cudaFolders(toolkits), {"/bin/ptxas"});
}

std::vector<std::string> findMathLibraries(const Target &device, const Toolkits &toolkits) {
  if (device.kind == Target::Kind::Nvidia)
    return findLibdevice(toolkits);
  if (device.kind == Target::Kind::Amd)
    return findRocmLibraries(device, toolkits);
  return {};
}

} // namespace ompc
