// OpenMP's side of one module in the making. Plain C's code generation calls it at its hooks.
#pragma once

#include "codegen/c/FunctionEmitter.h"
#include "frontend/plan/Plans.h"

#include <llvm/Frontend/OpenMP/OMPIRBuilder.h>

namespace ompc {

class Reducer;

class OpenMPEmitter final : public OpenMPHooks {
public:
  OpenMPEmitter(llvm::Module &module, const Plans &plans, const Target &target,
                const CodegenOptions &options);
  ~OpenMPEmitter() override;

  void emitConstruct(FunctionEmitter &function, const ConstructStmt &construct) override;
  void beginBody(FunctionEmitter &function, const Stmt &body) override;
  llvm::Value *allocateLocal(FunctionEmitter &function, const VarDecl &variable) override;
  llvm::Value *addressOfStatic(FunctionEmitter &function, const VarDecl &variable) override;
  const Expr *variantOf(const CallExpr &call) override;
  bool mayReassociate(const LValue &target) override {
    return accumulators.contains(target.pointer);
  }
  bool takesAssignment(const LValue &target, llvm::Value *value) override;
  void assigns(FunctionEmitter &function, const Expr &target) override;

  Instrumentation &instrumentation() const { return *module.instrumentation; }
  /// Does what has to wait until all functions are whole.
  void finish();

  /// libomp's ident_t for a place in a function.
  llvm::Constant *ident(const FunctionDecl &function, SourceLocation place, uint32_t traits = 0);
  /// ";first;second;line;column;;", the form in which the host runtime takes places and names.
  std::string describe(llvm::StringRef first, llvm::StringRef second, SourceLocation place) const;

  llvm::OpenMPIRBuilder builder;
  ModuleEmitter module;
  const Plans &plans;
  std::unique_ptr<Reducer> reducer;

  /// The leaf whose contents are being emitted, or null outside all regions.
  const RegionPlan *region = nullptr;
  /// In a kernel with cross-team reductions: its buffer, and the variables that have slots in it so
  /// far, with the bytes that they take for a team.
  struct {
    llvm::Value *buffer = nullptr;
    unsigned taken = 0;
    llvm::Value *bytesBefore = nullptr;
  } reductionSlots;
  /// The storage of the locals whose declarations may be skipped.
  llvm::DenseMap<const VarDecl *, llvm::Value *> allocatedEarly;
  /// The private copies of the scalars that are being reduced.
  llvm::DenseSet<llvm::Value *> accumulators;
  /// Where the threads of a construct go when it is cancelled.
  llvm::DenseMap<const RegionPlan *, Jumps::Destination> cancellationExits;
  /// Work for when OpenMPIRBuilder has outlined the tasks, and for when dead blocks are gone too.
  std::vector<std::function<void()>> afterOutlining, afterTidying;
  /// What is emitted once and used in several places, by the piece of AST or plan that it is for.
  llvm::DenseMap<const void *, llvm::Constant *> emitted;
};

} // namespace ompc
