// The machines that ompc generates code for, and the options that shape that code.
#pragma once

#include "frontend/plan/Optimizations.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/TargetParser/Triple.h>

#include <optional>
#include <string>
#include <vector>

namespace ompc {

/// Of a team's shared memory, on NVIDIA's and AMD's GPUs alike.
constexpr unsigned SharedAddressSpace = 3;

struct Target {
  enum class Kind { Host, VirtualGpu, Cpu, Nvidia, Amd };

  /// The device that `--offload-arch=name` asks for.
  static std::optional<Target> device(llvm::StringRef name);
  static std::vector<llvm::StringRef> deviceNames();

  bool isDevice() const { return kind != Kind::Host; }
  bool isHardwareGpu() const { return kind == Kind::Nvidia || kind == Kind::Amd; }
  /// From sm_70 on, one lane of a warp can wait for another.
  bool schedulesLanesApart() const {
    return kind == Kind::Nvidia && std::stoi(name.substr(3)) >= 70;
  }
  unsigned warpSize() const { return name.starts_with("gfx9") ? 64 : 32; }
  /// What the IR is generated for. `vgpu` and `cpu` code starts life as NVIDIA's.
  llvm::Triple triple() const;
  bool operator==(const Target &) const = default;

  Kind kind = Kind::Host;
  std::string name = "host";
};

/// Which functions get a canary.
enum class StackProtector { None, WithBuffers, Strong, All };

struct CodegenOptions {
  std::vector<Target> devices;         // --offload-arch=
  unsigned optimization = 0;           // -O
  bool optimizeForSize = false;        // -Os
  bool debugInfo = false;              // -g
  bool lineTables = false;             // places only, which remarks and --explain need
  bool fastMath = false;               // -ffast-math
  bool mathSetsErrno = true;           // -fno-math-errno; never on a device
  std::optional<bool> contraction;     // -ffp-contract=; by default on hardware GPUs only
  bool strictAliasing = true;          // -fno-strict-aliasing
  bool signedOverflowWraps = false;    // -fwrapv
  bool commonSymbols = false;          // -fcommon
  bool sharedLibraryCode = false;      // -fPIC; otherwise the code is for a PIE
  bool keepFramePointer = false;       // -fno-omit-frame-pointer
  std::string visibility;              // -fvisibility=
  StackProtector stackProtector{};     // -fstack-protector*
  bool probeStack = false;             // -fstack-clash-protection
  bool knowsLibrary = true;            // -fno-builtin
  std::vector<std::string> notBuiltIn; // -fno-builtin-NAME
  std::string hostCpu = "x86-64";      // -march=, with `native` resolved
  std::string hostFeatures;            // "+avx2,+fma"
  Optimizations optimizations;         // -fompc-disable=, -fopenmp-no-spmdization
  std::string printAfter;              // -fompc-print-after=
  bool debugDeviceRuntime = false;     // -fopenmp-target-debug
  bool reproducibleReductions = false; // -fopenmp-reproducible-reductions
  bool checkOffload = false;           // -fsanitize=offload
  bool profile = false;                // --profile
};

} // namespace ompc
