// Declares, calls and recognises the entries of the runtimes, which Entries.def lists.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace ompc {

enum class Entry {
  None,
#define ENTRY(identifier, ...) identifier,
#include "codegen/entries/Entries.def"
};

struct EntryFacts {
  enum Property : uint32_t {
    /// It is null in a program that has no other need of ompc's host runtime.
    IsOptional = 1 << 0,
    /// It involves no other thread, so it need not be convergent.
    NeverWaits = 1 << 1,
    /// All threads may call it from a kernel's serial code, and get the main thread's answer.
    IsUniform = 1 << 2,
    /// It calls the combiner that it is given.
    Reduces = 1 << 3,
    TakesLock = 1 << 4,
    ReleasesLock = 1 << 5,
    /// Another of the host's threads may learn by it what this one has done.
    PublishesOnHost = 1 << 6,
  };

  bool has(uint32_t wanted) const { return (properties & wanted) != 0; }

  llvm::StringRef symbol, signature;
  uint32_t properties = 0;
};

const EntryFacts &factsOf(Entry entry);
inline llvm::StringRef symbolOf(Entry entry) { return factsOf(entry).symbol; }

/// What a function is, and what a value calls. Each is None if it is no entry of the table.
Entry entryOf(const llvm::Function &function);
Entry entryCalledBy(const llvm::Value *value);
/// Whether it belongs to a runtime, in the table or not. The routines of omp.h do not count.
bool isOfRuntime(const llvm::Function &function);

/// Null if the module does not mention it.
llvm::Function *findEntry(const llvm::Module &module, Entry entry);
llvm::SmallVector<llvm::CallInst *> callsOf(const llvm::Module &module, Entry entry);
llvm::Function *declareEntry(llvm::Module &module, Entry entry);
llvm::CallInst *callEntry(llvm::IRBuilderBase &builder, Entry entry,
                          llvm::ArrayRef<llvm::Value *> arguments = {},
                          const llvm::Twine &name = "");

} // namespace ompc
