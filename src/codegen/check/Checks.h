// The instrumentation for -fsanitize=offload: calls into runtime/check around what the program
// does. They are emitted before any optimisation, so every -O level checks the same accesses.
#pragma once

#include "codegen/c/calls/Calls.h"
#include "codegen/offload/Maps.h"

namespace ompc {

class Checks {
public:
  explicit Checks(OpenMPEmitter &openmp);

  /// Returns the address that the access is to use. `kind` is of abi::AccessKind.
  llvm::Value *access(FunctionEmitter &function, const LValue &object, uint64_t kind);
  /// The variable has just got its storage, or is being looked up in team-shared memory.
  void variable(FunctionEmitter &function, const VarDecl &variable, llvm::Value *address);
  RValue call(const CallExpr &call, const FunctionDecl &callee,
              llvm::MutableArrayRef<Argument> arguments, llvm::function_ref<RValue()> emit);

  struct Original {
    llvm::Value *begin, *bytes, *base;
  };
  /// `combine` folds the private copies of a reduction into the original.
  void reduction(const Region &region, const VariablePlan &plan, const Original &original,
                 Code combine);
  /// `entries` start with the kernel's arguments.
  void launch(const Region &target, llvm::MutableArrayRef<MapEntry> entries);
  /// `code` runs a declared reduction's functions on the runtime's behalf.
  void unchecked(Code code);

  /// Once the module is whole.
  void finish();

private:
  bool mayBeMapped(const FunctionEmitter &function, const VarDecl &variable);
  bool isOutOfReach(const FunctionEmitter &function, const Expr &object, llvm::Value *base);
  llvm::Value *check(llvm::Constant *site, uint64_t kind, llvm::Value *address, llvm::Value *bytes,
                     llvm::Value *base);
  void checkBytes(const CallExpr &call, llvm::MutableArrayRef<Argument> arguments, unsigned index,
                  llvm::Value *bytes, uint64_t kind);
  void checkPointerArguments(const CallExpr &call, const FunctionDecl &callee,
                             llvm::MutableArrayRef<Argument> arguments);
  void noteDeviceHeap(const CallExpr &call, llvm::StringRef name,
                      llvm::ArrayRef<Argument> arguments, llvm::Value *result);
  void checkFirstPrivates(const Region &target);
  llvm::Function *quickRead();
  void describeFile();

  OpenMPEmitter &openmp;
  ModuleEmitter &module;
  llvm::IRBuilder<> &builder;
  const bool isDevice;
  /// The variables that some directive maps.
  llvm::DenseSet<const VarDecl *> mapped;
};

/// Calls an entry of abi/Check.h.
llvm::CallInst *callChecker(llvm::IRBuilderBase &builder, const llvm::Twine &name,
                            llvm::ArrayRef<llvm::Value *> arguments = {},
                            llvm::Type *result = nullptr);

/// Tells the checker of the module's calls that order things, or that begin or end an object's
/// life.
void checkRuntimeCalls(llvm::Module &module, bool isDevice);

} // namespace ompc
