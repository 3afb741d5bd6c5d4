// OpenMP's side of one module in the making. Plain C's code generation calls it at its hooks.
#pragma once

#include "codegen/c/FunctionEmitter.h"
#include "frontend/plan/Plans.h"

#include <llvm/Frontend/OpenMP/OMPIRBuilder.h>

namespace ompc {

class Checks;
class ReproducibleSum;

class OpenMPEmitter final : public OpenMPHooks {
public:
  OpenMPEmitter(llvm::Module &module, Plans &plans, const Target &target,
                const CodegenOptions &options);
  ~OpenMPEmitter() override;

  void emitConstruct(FunctionEmitter &function, const ConstructStmt &construct) override;
  void beginBody(FunctionEmitter &function, const Stmt &body) override;
  llvm::Value *allocateLocal(FunctionEmitter &function, const VarDecl &variable) override;
  llvm::Value *addressOfStatic(FunctionEmitter &function, const VarDecl &variable) override;
  const FunctionDecl &chooseCallee(const CallExpr &call) override;
  bool mayReassociate(const LValue &target) override {
    return accumulators.contains(target.pointer);
  }
  bool takesTerm(const LValue &target, llvm::Value *value) override;
  llvm::Value *observeAccess(FunctionEmitter &function, const LValue &object,
                             uint64_t kind) override;
  void observeFence() override;
  void observeLocal(FunctionEmitter &function, const VarDecl &variable,
                    llvm::Value *address) override;
  RValue observeCall(const CallExpr &call, const FunctionDecl &callee,
                     llvm::MutableArrayRef<Argument> arguments,
                     llvm::function_ref<RValue()> emit) override;

  /// libomp's ident_t for a place in a function.
  llvm::Constant *ident(const FunctionDecl &function, SourceLocation place, uint32_t traits = 0);
  /// ";first;second;line;column;;", the form in which the host runtime takes places and names.
  std::string describe(llvm::StringRef first, llvm::StringRef second, SourceLocation place) const;

  llvm::OpenMPIRBuilder builder;
  ModuleEmitter module;
  Plans &plans;
  /// Null without -fsanitize=offload.
  std::unique_ptr<Checks> checks;

  /// The leaf whose contents are being emitted, or null outside all regions.
  const RegionPlan *region = nullptr;
  /// False while expressions are emitted on the compiler's behalf, which the checker must not see.
  bool isUsersCode = true;
  /// In a kernel with cross-team reductions: its buffer, and the bytes of a team's slots so far.
  struct {
    llvm::Value *buffer = nullptr, *bytesBefore = nullptr;
  } reductionSlots;
  /// The storage of the locals whose declarations may be skipped.
  llvm::DenseMap<const VarDecl *, llvm::Value *> allocatedEarly;
  /// The private copies of the scalars that are being reduced.
  llvm::DenseSet<llvm::Value *> accumulators;
  /// By the addresses of their private copies.
  llvm::MapVector<llvm::Value *, ReproducibleSum *> reproducibleSums;
  /// What to emit when the user's code writes to an address.
  llvm::DenseMap<llvm::Value *, std::function<void()>> writeWatchers;
  /// Work on loops that OpenMPIRBuilder can only do once their functions are whole.
  std::vector<std::function<void()>> deferred;
  /// What is emitted once and used in several places, by the piece of AST or plan that it is for.
  llvm::DenseMap<const void *, llvm::Constant *> emitted;
};

} // namespace ompc
