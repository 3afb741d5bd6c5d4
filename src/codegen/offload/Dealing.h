// Chooses how a `for` deals its iterations on a device, where every schedule is static.
// 5_Loops.cpp carries the choice out, and --explain reports it.
#pragma once

#include "codegen/machine/Target.h"
#include "frontend/plan/RegionPlan.h"

namespace ompc {

enum class Dealing {
  Blocks,
  WrittenChunks,
  OneByOne,
  /// What `omp_set_schedule` has said.
  RunTimeSchedule,
  /// The virtual GPU's: blocks, or one by one if it is told to be cyclic.
  DeviceDefault,
};

/// With no `dist_schedule`, a GPU's teams take single iterations in turn, as CUDA's blocks do. In
/// `distribute parallel for`, each takes one block for its threads to share.
inline bool teamsTakeTurns(const RegionPlan &distribute, const Target &device) {
  return distribute.isOnDevice && device.isHardwareGpu() && !distribute.teamFirst &&
         !distribute.clause(OMPC_dist_schedule);
}

inline Dealing dealingOnDevice(const RegionPlan &loop, const Target &device) {
  const bool isFlat = loop.enclosingKernel() && loop.enclosingKernel()->shape == KernelShape::Flat;
  const Clause *schedule = loop.clause(OMPC_schedule);
  const auto is = [&](llvm::StringRef kind) { return schedule && schedule->has(kind); };
  const bool hasChunk = schedule && schedule->value;
  if (device.kind == Target::Kind::Cpu && !(isFlat && hasChunk))
    return Dealing::Blocks;
  if (hasChunk)
    return Dealing::WrittenChunks;
  if (!isFlat && is("runtime"))
    return Dealing::RunTimeSchedule;
  if (!isFlat && is("static"))
    return Dealing::Blocks;
  return device.isHardwareGpu() || is("dynamic") || is("guided") ? Dealing::OneByOne
                                                                 : Dealing::DeviceDefault;
}

} // namespace ompc
