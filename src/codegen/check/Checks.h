// The instrumentation for -fsanitize=offload: calls into runtime/check around what the program
// does. They are emitted before any optimisation, so every -O level checks the same accesses.
#pragma once

#include "codegen/openmp/OpenMPEmitter.h"
#include "frontend/plan/Accesses.h"

namespace ompc {

// Checks.cpp
std::unique_ptr<Instrumentation> makeChecks(OpenMPEmitter &openmp);
/// Calls an entry of abi/Check.h.
llvm::CallInst *callChecker(llvm::IRBuilderBase &builder, const llvm::Twine &name,
                            llvm::ArrayRef<llvm::Value *> arguments = {},
                            llvm::Type *result = nullptr);

// Remedies.cpp

/// What the source tells of a race at an access: abi::Site::Remedy, and bits of abi::AccessKind.
struct Remedy {
  std::string advice;
  uint64_t loop = 0, kind = 0;
};

class Remedies {
public:
  explicit Remedies(const OpenMPEmitter &openmp) : openmp(openmp) {}
  /// In the region that is being emitted.
  Remedy at(const Expr &object);
  /// For a scalar that is firstprivate by default, and that the kernel ends by writing.
  bool mayBeLostResult(const RegionPlan &target, const VariablePlan &plan);

private:
  std::string adviceFor(const RegionPlan &shared, const VarDecl &variable);
  Accesses &accessesOf(const RegionPlan &leaf) {
    return accesses.try_emplace(leaf.function, *leaf.function->body).first->second;
  }
  unsigned lineOf(const RegionPlan &leaf) const;

  const OpenMPEmitter &openmp;
  std::map<const FunctionDecl *, Accesses> accesses;
  std::map<std::pair<const RegionPlan *, const VarDecl *>, std::string> known;
};

// OwnVariables.cpp

/// Checks the variables on a device thread's stack, in line, so that most checks fold away.
class OwnVariables {
public:
  explicit OwnVariables(OpenMPEmitter &openmp) : module(openmp.module), builder(module.builder) {}

  void add(FunctionEmitter &function, const VarDecl &variable, llvm::Value *address, bool escapes);
  /// Tells the checker of an array that is reached through pointers.
  void announce(FunctionEmitter &function, llvm::Value *address, llvm::Value *bytes,
                bool isSection);
  void unset(FunctionEmitter &function, llvm::Value *address, llvm::Constant *declaration);
  /// Returns the address to use.
  llvm::Value *check(FunctionEmitter &function, const LValue &object, uint64_t kind);

private:
  struct Own {
    llvm::Value *bytes;
    bool escapes;
    /// If it started with no value: a byte for each of its own, which says whether that was
    /// written.
    llvm::Value *written = nullptr;
    llvm::Constant *declaration = nullptr;
  };

  ModuleEmitter &module;
  llvm::IRBuilder<> &builder;
  llvm::DenseMap<llvm::Value *, Own> variables;
};

// CheckSites.cpp: the constants from which the checker words its reports.
/// An abi::SourcePlace.
llvm::Constant *sourcePlace(ModuleEmitter &module, SourceRange range);
/// The address of a new abi::Site, for an object that is accessed. `kind` is of abi::AccessKind.
llvm::Constant *objectSite(ModuleEmitter &module, const Expr &object, uint64_t kind,
                           llvm::Constant *terms = nullptr, const Remedy &remedy = {});
/// The same for what a pointer points to.
llvm::Constant *pointeeSite(ModuleEmitter &module, const Expr &pointer, uint64_t kind);
llvm::Constant *namedSite(ModuleEmitter &module, SourceRange range, llvm::StringRef name,
                          uint64_t kind = 0);

// CheckedRuntime.cpp
/// Tells the checker of the module's calls that order things, or that begin or end an object's
/// life.
void checkRuntimeCalls(llvm::Module &module, bool isDevice);

} // namespace ompc
