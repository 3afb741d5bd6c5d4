// Looks for each thing in the way that a compilation or a running program would.
#include "driver/Doctor.h"

#include "abi/Program.h"
#include "driver/system/Gpus.h"
#include "driver/system/Installation.h"

#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/FileSystem.h>

namespace ompc {
namespace {

using Finding = std::optional<std::string>;

struct Check {
  const char *subject;
  Finding found;
  std::string remedy;
};

Finding file(const std::string &path) {
  return llvm::sys::fs::exists(path) ? Finding(path) : std::nullopt;
}

template <class Signature> Signature *entryOf(const char *library, const char *name) {
  return reinterpret_cast<Signature *>(
      llvm::sys::DynamicLibrary::getPermanentLibrary(library).getAddressOfSymbol(name));
}

/// What a driver says as it refuses to start, and `otherwise` if it is not there or does start.
std::string whyNoNvidiaGpu(const char *otherwise) {
  auto *start = entryOf<int(unsigned)>("libcuda.so.1", "cuInit");
  auto *describe = entryOf<int(int, const char **)>("libcuda.so.1", "cuGetErrorString");
  const int error = start && describe ? start(0) : 0;
  if (const char *text = nullptr; error && describe(error, &text) == 0)
    return llvm::formatv("the driver does not start: {0} (error {1})", text, error);
  return otherwise;
}

Check hipRuntime() {
  for (const char *name : abi::HipLibraries) {
    auto *query = entryOf<int(int *)>(name, "hipRuntimeGetVersion");
    if (!query)
      continue;
    if (const int error = entryOf<int(unsigned)>(name, "hipInit")(0))
      return {"HIP runtime", std::nullopt,
              llvm::formatv("{0} does not start: {1} (error {2})", name,
                            entryOf<const char *(int)>(name, "hipGetErrorString")(error), error)};
    constexpr int Rocm63 = 6'03'00000;
    if (int version = 0; query(&version) == 0 && version >= Rocm63)
      return {"HIP runtime", name};
  }
  return {"HIP runtime", std::nullopt,
          "programs need ROCm 6.3 or later, which loads code objects of version 6"};
}

Finding mathLibrary(const std::string &deviceName, const Options &options) {
  std::optional<Target> device = Target::device(deviceName);
  std::vector<std::string> paths = findMathLibraries(device.value_or(Target{}), options.toolkits);
  return paths.empty() ? std::nullopt : Finding(paths.front());
}

std::string describe(const char *devices, llvm::ArrayRef<Check> toBuild,
                     llvm::ArrayRef<Check> others) {
  auto allFound = [](llvm::ArrayRef<Check> checks) {
    return llvm::all_of(checks, [](const Check &check) { return check.found.has_value(); });
  };
  std::string text = llvm::formatv("{0}: {1}\n", devices,
                                   !allFound(toBuild)  ? "cannot be linked here"
                                   : !allFound(others) ? "can be linked, but something is missing"
                                                       : "ready");
  for (const Check &check : llvm::concat<const Check>(toBuild, others))
    text += llvm::formatv("  {0,-8}{1,-17}{2}\n", check.found ? "found" : "missing", check.subject,
                          check.found.value_or(check.remedy));
  return text + "\n";
}

} // namespace

std::string examineMachine(const Options &options) {
  std::string llvmLibraries = libompFolder();
  Finding nvidia = findNvidiaGpu(), amd = findAmdGpu();
  std::string text =
      describe("vgpu and cpu",
               {{"cc", findCc(), "install Debian's gcc"},
                {"ompc's runtime", file(resource(RuntimeLibrary)), "install ompc again"},
                {"libomp", file(llvmLibraries + "/libomp.so"), "install Debian's libomp-22-dev"}},
               {});
  text += describe(
      "NVIDIA (sm_NN)",
      {{"simulator", file(resource("simulator/libcuda.so.1")), "install ompc again"}},
      {{"ptxas", findPtxas(options.toolkits),
        "without the CUDA toolkit, the driver compiles each image"},
       {"libdevice", mathLibrary("sm_80", options),
        "on a real GPU, maths functions need the CUDA toolkit"},
       {"GPU", nvidia, whyNoNvidiaGpu("run programs with OMPC_SIMULATE=1, or on an NVIDIA GPU")}});
  text += describe("AMD (gfxNNN)", {{"ld.lld", findLld(), "install Debian's lld-22"}},
                   {{"device libraries", mathLibrary(amd.value_or("gfx90a"), options),
                     "maths functions need ROCm, or Debian's rocm-device-libs"},
                    {"GPU", amd, "programs need an AMD GPU and the amdgpu driver"},
                    hipRuntime()});
  return text + "--offload-arch=native means " + nativeDevice().name + " here.\n";
}

} // namespace ompc
