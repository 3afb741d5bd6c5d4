// The instrumentation for -fsanitize=offload: calls into runtime/check around what the program
// does. They are emitted before any optimisation, so every -O level checks the same accesses.
#pragma once

#include "codegen/openmp/OpenMPEmitter.h"

namespace ompc {

// Checks.cpp
std::unique_ptr<Instrumentation> makeChecks(OpenMPEmitter &openmp);
/// Calls an entry of abi/Check.h.
llvm::CallInst *callChecker(llvm::IRBuilderBase &builder, const llvm::Twine &name,
                            llvm::ArrayRef<llvm::Value *> arguments = {},
                            llvm::Type *result = nullptr);

// CheckSites.cpp: the constants from which the checker words its reports.
/// An abi::SourcePlace.
llvm::Constant *sourcePlace(ModuleEmitter &module, SourceRange range);
/// The address of a new abi::Site, for an object that is accessed. `kind` is of abi::AccessKind.
llvm::Constant *objectSite(ModuleEmitter &module, const Expr &object, uint64_t kind,
                           llvm::Constant *terms = nullptr);
/// The same for what a pointer points to.
llvm::Constant *pointeeSite(ModuleEmitter &module, const Expr &pointer, uint64_t kind);
llvm::Constant *namedSite(ModuleEmitter &module, SourceRange range, llvm::StringRef name,
                          uint64_t kind = 0);

// CheckedRuntime.cpp
/// Tells the checker of the module's calls that order things, or that begin or end an object's
/// life.
void checkRuntimeCalls(llvm::Module &module, bool isDevice);

// WrittenData.cpp
/// The kernel's variables that it writes, or writes through. Nothing if it may write elsewhere too.
/// Reads of the rest cannot race, so the checker need not record them.
std::optional<llvm::DenseSet<const VarDecl *>> writtenData(const Plans &plans,
                                                           const RegionPlan &target);

} // namespace ompc
