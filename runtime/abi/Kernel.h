// What the compiler, the optimiser, the device runtime and the launcher know of a kernel. The
// layouts are LLVM 22's; the traits and the reduction buffer are ompc's own.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// What the plan knows of a kernel that its execution mode does not say.
enum KernelTrait : uint32_t {
  Flat = 1,                // one loop over the whole grid, with no OpenMP state
  HasTeams = 2,            // otherwise the league is a single team
  ThreadsShareLoop = 4,    // the trip count is dealt to threads, not just to teams
  NeverParallel = 8,       // a team needs one thread
  UnifiedMemory = 16,      // the kernel may use host pointers
  SeveralTeams = 32,       // even a short loop is dealt to more than one, so that their races show
  SomeRegionsOpen = 64,    // some parallel regions have `num_threads`, and others have not
  OnlyParallelLoops = 128, // each parallel region is a loop, and nothing asks for a thread's number
  TakesSlabs = 256,        // on a GPU, the launcher says which iterations to run
  NoLoop = 512,            // and starts a thread for each
};

/// A kernel that takes slabs has more parameters after its own: these for each collapsed loop, from
/// the outermost, and then the number of iterations. The slab's iteration `n` comes after
/// `n * multiplier >> shift` whole runs of that loop.
enum SlabParameter { SlabFirst, SlabNegatedSize, SlabMultiplier, SlabShift, SlabParameters };
constexpr uint64_t LargestSlab = INT32_MAX;
/// If such a kernel has a loop, it gets at most so many threads, so that its counter cannot wrap.
constexpr uint32_t MostLoopingThreads = 1 << 28;

/// libomp's ident_t.
struct Ident {
  int32_t reserved;
  int32_t flags;
  uint32_t kernelTraits;
  int32_t placeLength;
  /// ";file;function;line;column;;"
  const char *place;
};

enum ExecutionMode : uint8_t { Generic = 1, Spmd = 2, GenericTurnedSpmd = Generic | Spmd };

struct Configuration {
  uint8_t useGenericStateMachine;
  uint8_t mayUseNestedParallelism;
  ExecutionMode executionMode;
  int32_t minThreads, maxThreads;
  int32_t minTeams, maxTeams;
  int32_t reductionDataSize, reductionBufferLength;
};

struct DynamicEnvironment {
  uint16_t traceDepth;
};

struct KernelEnvironment {
  Configuration configuration;
  const Ident *ident;
  DynamicEnvironment *dynamic;
};

/// The bits of LIBOMPTARGET_DEVICE_RTL_DEBUG.
enum DebugKind : uint32_t { Assertions = 1, CallTrace = 2 };

/// The host runtime fills this in when it loads an image.
struct DeviceEnvironment {
  uint32_t debugKinds;
  uint32_t deviceCount, deviceNumber;
  uint32_t dynamicSharedBytes;
  uint64_t clockFrequency;
  uint64_t indirectCallTable, indirectCallCount;
  uint64_t hardwareParallelism;
};

constexpr uint32_t MaxTeamSize = 1024;
constexpr uint32_t MaxWarpSize = 64;
constexpr uint32_t DefaultTeamSize = 128;
/// The stack in shared memory for the locals that a main thread shares with its workers.
constexpr uint64_t SharedStackBytes = 2048;
/// The room for a thread's copy of its team's state, in a lean kernel.
constexpr uint64_t OwnStateBytes = 64;
/// A thread's copy of a reduction's variable comes from the heap if it has more bytes.
constexpr uint64_t LargestCopyOnStack = 4 << 10;

/// The head of the buffer that a launch leases for its cross-team reductions. The slots follow,
/// variable by variable and team by team.
struct ReductionCounters {
  static constexpr uint32_t MaxVariables = 1024;
  /// The last team to count itself done sets the counter back to zero for the next launch.
  uint32_t teamsDone[MaxVariables];
  alignas(16) uint64_t slotBytes;
};
constexpr uint64_t SlotAlignment = 16;

} // namespace ompc::abi
