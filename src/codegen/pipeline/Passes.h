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
/// Reports what neither `runtime` nor the C library's list supplies.
void checkUndefined(const llvm::Module &module, const llvm::Module &runtime, const Target &target,
                    bool hasMathLibrary, Diagnostics &diagnostics);
/// The device's C library has it, or its runtime; so it starts no parallel region.
bool isLibraryFunction(llvm::StringRef name, const llvm::Module &runtime);

// KernelNeeds.cpp: tells the host runtime what each kernel needs of it.
/// The variables that it reaches through a pointer, which the runtime may have to map.
void markLinkedVariables(llvm::Module &module);
/// After optimisation, for a GPU: whether it prints.
void markGpuServices(llvm::Module &module);

// IndirectCalls.cpp: lets device code call an `indirect` function through its host address.

/// Starts the name of a variable that holds both addresses of such a function, the host's first.
constexpr llvm::StringRef IndirectPrefix = "__ompc_indirect_";
void translateIndirectCalls(llvm::Module &module);

// Globalization.cpp: takes back the globalization that the whole program shows to be needless.
/// The functions that the main thread of a generic kernel may run.
llvm::SetVector<llvm::Function *> serialFunctions(llvm::Module &module);
/// The front end puts a function's locals in team memory if the function might be serial code of a
/// generic kernel. Where no such kernel's serial code reaches it, they return to the stack.
void returnLocalsToStack(llvm::Module &module);

// StackUse.cpp: what device code does with its threads' stacks, as far as the whole program shows.
/// Whether some function can call itself, or takes stack of a size that is not fixed.
bool hasDynamicStack(llvm::Module &module);
/// A GPU's thread cannot reach another's stack. The plan keeps variables off the main thread's, and
/// this does the same for what has no name: temporaries, variadic arguments and `alloca`.
void moveSharedTemporaries(llvm::Module &module);

// GenericKernels.cpp: has OpenMPOpt improve a module's generic kernels: it turns them into SPMD
// kernels with guards or gives them state machines of their own, and moves their shared locals to
// better places.
/// The runtime is not linked yet. OpenMPOpt knows its entries by name, and `runtime` says which
/// other functions are ours.
void optimizeGenericKernels(llvm::Module &module, const llvm::Module &runtime, bool allowsSpmd);

// Guards.cpp: closes the gaps in the guards that OpenMPOpt puts round the writes of a kernel's
// serial code.
/// Before OpenMPOpt. It guards stores, but not memcpy and memset, so each of those gets a store
/// beside it that shows afterwards whether a guard was due.
void markBlockWrites(llvm::Function &kernel);
/// After OpenMPOpt.
void mendGuards(llvm::Function &kernel);

// LeanKernels.cpp: frees SPMD kernels of the team's state in shared memory.

/// An attribute of each kernel that has state. It says why the kernel is not lean, or is empty.
constexpr llvm::StringRef ObstacleToLean = "ompc-obstacle-to-lean";
/// Before the runtime is linked.
std::vector<llvm::Function *> chooseLeanKernels(llvm::Module &module, const llvm::Module &runtime,
                                                const Target &target,
                                                const CodegenOptions &options);
/// Once it is linked.
void makeLean(llvm::Module &module, llvm::ArrayRef<llvm::Function *> lean);

// Barriers.cpp: removes the barriers of a lean kernel that order nothing.

void removeNeedlessBarriers(llvm::Function &kernel);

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
