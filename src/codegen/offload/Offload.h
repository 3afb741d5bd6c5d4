// The way of a `target` region from its plan to IR. The files of this folder are numbered in the
// order in which it runs: from the host's stub, through the kernel, to the kernel's results.
#pragma once

#include "abi/Kernel.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/loops/Worksharing.h"

namespace ompc {

// 1_Stub.cpp: the host launches the kernel, or runs a fallback.
void emitTarget(const Region &region);

// 2_Maps.cpp: it tells the host runtime what data the construct has.
struct MapEntry {
  llvm::Value *base, *begin, *bytes;
  /// Of abi::MapType.
  uint64_t type;
  llvm::Constant *name;
  llvm::Function *mapper = nullptr;
  /// The variable whose private copy this is, if it is one.
  const VarDecl *copied = nullptr;
};
/// For a `target` leaf, the first entries are the kernel's arguments, one for each capture.
std::vector<MapEntry> emitMapEntries(const Region &region);
/// Frees what the entries have gathered under iterators, once the construct is over.
void releaseLists(const Region &region, llvm::ArrayRef<MapEntry> entries);
/// An argument of the kernel that is passed as it is.
MapEntry literalEntry(const Region &region, llvm::Value *value, llvm::StringRef name);
/// The entries in the form from which OpenMPIRBuilder fills the offload arrays.
struct OffloadArrays {
  explicit OffloadArrays(llvm::ArrayRef<MapEntry> entries);
  llvm::OpenMPIRBuilder::MapInfosTy columns;
  llvm::OpenMPIRBuilder::TargetDataInfo info;
  const std::function<llvm::Expected<llvm::Function *>(unsigned)> mapperOf;
};

// 3_Kernel.cpp: the region becomes a function, with an entry by which the host finds it.
struct TargetFunction {
  llvm::Function *function;
  llvm::Constant *identifier;
};
/// The kernel in a device's module, and the fallback in the host's.
TargetFunction emitTargetFunction(OpenMPEmitter &openmp, const RegionPlan &target);
/// Tells the link whether all threads may repeat the serial code of a kernel or a device function.
void recordSpmdization(const OpenMPEmitter &openmp, llvm::Function &function,
                       const Liberty &liberty);

namespace device {

// 4_Threads.cpp: the kernel's main thread starts the others.
void emitParallel(const Region &region);
/// `task` and `taskloop`.
void emitTask(const Region &region);
/// `taskgroup`, `taskwait` and `taskyield`.
void awaitTasks(const Region &region);

// 5_Loops.cpp: teams and threads share the iterations.
/// Null asks for blocks.
llvm::Value *chunkOf(const Region &region);
void shareLoop(const LoopRunner &loop, Among among, llvm::Value *first, llvm::Value *end,
               llvm::Value *chunk);
/// The loop of a flat kernel.
void emitGridLoop(const Region &region);
/// The last parameters of a kernel that takes slabs.
std::vector<Parameter> slabParameters(llvm::IRBuilder<> &builder, const LoopNest &nest);

// 6_Reductions.cpp: they combine their results.
void reduce(const Region &region, const PartialResult &result);
/// The room that a team's slot takes, for a copy of so many bytes.
llvm::Value *slotBytes(llvm::IRBuilder<> &builder, llvm::Value *bytes);

// 7_TeamMemory.cpp: what they share cannot live on a thread's stack.
llvm::Value *allocate(OpenMPEmitter &openmp, FunctionEmitter &function, const Copy &copy,
                      const Home &home, llvm::Value *bytes);
/// A jump may skip a declaration, and a compound literal may not be evaluated. Such locals get
/// their team memory at the start of the function or region, so that it can always be freed.
void allocateSkippable(OpenMPEmitter &openmp, FunctionEmitter &function, const Stmt &body);
/// A device global of which each team has its own.
llvm::Constant *teamSharedStorage(OpenMPEmitter &openmp, const VarDecl &variable);

} // namespace device

// 8_DataConstructs.cpp: data stays on the device from one kernel to the next.
/// `target data`, `target enter data`, `target exit data` and `target update`.
void emitDataConstruct(const Region &region);

// 9_DeclareTarget.cpp: or for good.
/// The pointer through which device code reaches a `link` variable. The host has one too, and
/// mapping the variable attaches it.
llvm::Constant *linkPointer(OpenMPEmitter &openmp, const VarDecl &variable);
void emitDeviceSymbols(OpenMPEmitter &openmp);
void emitHostEntries(OpenMPEmitter &openmp);

} // namespace ompc
