// The passes that see the device code of a whole program, by the file that holds each.
// DevicePipeline.cpp runs them.
#pragma once

#include "codegen/entries/Entries.h"
#include "codegen/machine/Target.h"
#include "codegen/pipeline/Reach.h"
#include "frontend/ast/Decl.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Module.h>

namespace ompc {

class Diagnostics;
class SourceManager;

// DeviceSymbols.cpp: finds the symbols that device code uses and that no device has. That is known
// only at the link, so each declaration carries the place of its first use there.
void recordUse(llvm::GlobalObject &declaration, const SymbolDecl &decl, SourceRange use,
               bool isDeclaredForDevice, const SourceManager &sources);
SourceRange placeOfUse(const llvm::GlobalObject &declaration, const SourceManager &sources);
/// Reports what neither `runtime` nor the C library's list supplies.
void checkUndefined(const llvm::Module &module, const llvm::Module &runtime, const Target &target,
                    bool hasMathLibrary, Diagnostics &diagnostics);
/// The device's C library has it, or its runtime; so it starts no parallel region.
bool isLibraryFunction(llvm::StringRef name, const llvm::Module &runtime);

// KernelNeeds.cpp: tells the host runtime what each kernel needs of it.
/// The variables that it reaches through a pointer, which the runtime may have to map.
void markLinkedVariables(llvm::Module &module);
/// After optimisation, for a GPU: the log, the heap, a stack, and a buffer for its arguments.
void markGpuServices(llvm::Module &module, const Target &target);
/// Whether the driver cannot work out how much stack the kernel takes.
bool hasOpenStack(llvm::Function &kernel, const Reach &reach, const Target &target);

// KernelBounds.cpp: takes back what OpenMPIRBuilder claims of a kernel, and is not always true.

void dropFalseClaims(llvm::Module &module);

// Versions.cpp: gives a kernel a second version, for arguments that lead to different data.

/// An attribute of the arguments that the launcher tests.
constexpr llvm::StringRef DistinctIfTested = "ompc-distinct-if-tested";
void addDistinctVersions(llvm::Module &module);

// UnusedHeap.cpp: takes the heap out of a GPU's runtime, where the program cannot come to use it.

void leaveOutUnusedHeap(llvm::Module &module, llvm::Module &runtime, bool isWholeProgram);

// Amdgpu.cpp: keeps AMD's code within what HIP and LLVM's AMDGPU back end get right.
/// Before the runtime is linked: replaces traps, and stack of a size that is not fixed.
void adaptToAmd(llvm::Module &module);
/// After optimisation: checks the depth of the stack, and declines what HIP would set up in vain.
void prepareForHip(llvm::Module &module);

// LockTurns.cpp: lets lanes that run in lockstep take turns at a lock.
/// Reports a use of a lock for which that cannot be done. One file alone does not show that, and
/// passes no `diagnostics`.
void takeTurnsAtLocks(llvm::Module &module, const Target &target, Diagnostics *diagnostics);

// IndirectCalls.cpp: lets device code call an `indirect` function through its host address.

/// Starts the name of a variable that holds both addresses of such a function, the host's first.
constexpr llvm::StringRef IndirectPrefix = "__ompc_indirect_";
void translateIndirectCalls(llvm::Module &module);

// TeamMemory.cpp: settles, now that the whole program is known, what needs the team's memory.
/// Locals whose function no main thread runs.
void returnLocalsToStack(llvm::Module &module);
/// Keeps OpenMPOpt from putting more of a kernel's locals in shared memory than there is room for.
void budgetSharedMemory(llvm::Module &module);
/// A GPU gives a team 48 KiB, and the runtime needs some of that.
constexpr uint64_t SharedMemoryBudget = 36 << 10;

// Temporaries.cpp: gives the team's memory to what has no name, and so no home in the plan.
void moveSharedTemporaries(llvm::Module &module);

// GenericKernels.cpp: has OpenMPOpt turn generic kernels into SPMD ones or give them state machines
// of their own, and move their shared locals to better places.

/// An attribute of kernels and device functions. It is empty if the plan lets all threads repeat
/// their serial code, and otherwise has the "line:column" of what stands in the way.
constexpr llvm::StringRef ObstacleToSpmd = "ompc-obstacle-to-spmd";
/// Brings each generic kernel's serial code into it, and marks what the plan has not passed.
void gatherSerialCode(llvm::Module &module, const Optimizations &optimizations);
/// The runtime is not linked yet. OpenMPOpt knows its entries by name, and `runtime` says which
/// other functions are ours.
void optimizeGenericKernels(llvm::Module &module, const llvm::Module &runtime);

// Guards.cpp: completes the guards that OpenMPOpt puts round the writes of serial code.
void mendGuards(llvm::Module &module);

// LeanKernels.cpp: frees SPMD kernels of the team's state in shared memory.

/// An attribute of each kernel that has state. It says why the kernel is not lean, or is empty.
constexpr llvm::StringRef ObstacleToLean = "ompc-obstacle-to-lean";
bool isLean(const llvm::Function &kernel);
/// Before the runtime is linked.
void chooseLeanKernels(llvm::Module &module, const llvm::Module &runtime, const Target &target,
                       const CodegenOptions &options);
/// Once it is linked.
void makeLean(llvm::Module &module);

// Barriers.cpp: removes from lean kernels those of the compiler's barriers that order nothing.
void removeNeedlessBarriers(llvm::Module &module);

// Remarks.cpp: puts the user's names into OpenMPOpt's remarks, which speak only of "a value" or "a
// variable".
/// While it lives, it stands between the module's passes and the context's diagnostic handler.
class NamedRemarks {
public:
  explicit NamedRemarks(llvm::Module &module);
  NamedRemarks(const NamedRemarks &) = delete;
  ~NamedRemarks();

private:
  llvm::LLVMContext &context;
};

} // namespace ompc
