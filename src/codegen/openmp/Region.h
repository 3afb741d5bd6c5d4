// One leaf construct being emitted into one function: the context that every lowering takes.
#pragma once

#include "codegen/entries/Entries.h"
#include "codegen/openmp/OpenMPEmitter.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace ompc {

using RunRange = llvm::function_ref<void(llvm::Value *first, llvm::Value *end)>;
using InsertPoint = llvm::IRBuilderBase::InsertPoint;

struct Region {
  const Target &target() const { return openmp.module.target; }

  /// The next leaf, or else the body.
  void emitContents() const;
  /// `code` emits statements of the body.
  void emitAsBody(Code code) const;
  /// Attributes what follows to the directive.
  void locate() const { function.locate(plan.directive->nameRange.begin); }

  // The runtime.
  llvm::Constant *ident(uint32_t traits = 0) const;
  llvm::CallInst *call(omp::RuntimeFunction entry, llvm::ArrayRef<llvm::Value *> arguments) const;
  /// The runtime's number for the calling thread.
  llvm::Value *thread() const;
  /// Most of libomp's entries start with the place and the calling thread.
  llvm::CallInst *callHere(omp::RuntimeFunction entry,
                           llvm::ArrayRef<llvm::Value *> arguments = {}) const;
  /// An entry that OpenMPIRBuilder does not know.
  llvm::CallInst *call(Entry entry, llvm::ArrayRef<llvm::Value *> arguments = {}) const {
    return callEntry(builder, entry, arguments);
  }
  void barrier() const;
  /// The barrier that ends a worksharing construct, unless it is not wanted or not needed.
  void closingBarrier() const;
  llvm::Value *threadNumber() const { return call(OMPRTL_omp_get_thread_num, {}); }
  llvm::Value *threadCount() const { return call(OMPRTL_omp_get_num_threads, {}); }

  // Clauses.
  llvm::Value *integer(const Expr &expr, llvm::IntegerType *type) const;
  /// A clause's value, in the type of `otherwise`.
  llvm::Value *integer(omp::Clause clause, llvm::ConstantInt *otherwise) const;
  /// As an i64, or null if there is none.
  llvm::Value *chunk(omp::Clause clause) const;
  llvm::Value *condition(omp::Clause clause, bool otherwise) const;
  llvm::Value *ifCondition() const { return condition(OMPC_if, true); }
  /// What a `device` clause and an `if` clause choose, as an i64.
  llvm::Value *device() const;

  // Control flow.
  /// A loop from 0 up to the count, as an OpenMPIRBuilder canonical loop.
  llvm::CanonicalLoopInfo *repeat(llvm::Value *count, const llvm::Twine &name,
                                  llvm::function_ref<void(llvm::Value *)> body) const;
  /// `for (i = first; i < end; i += stride)`, with no division to count the rounds.
  void stride(llvm::Value *first, llvm::Value *end, llvm::Value *stride, const llvm::Twine &name,
              llvm::function_ref<void(llvm::Value *)> body) const;
  /// OpenMPIRBuilder's callbacks get a place before a branch, but our emitters need an open block.
  llvm::Error fill(InsertPoint place, Code code) const;
  auto bodyOf(Code code) const {
    return [this, code](InsertPoint, InsertPoint place) { return fill(place, code); };
  }
  /// Goes on where an OpenMPIRBuilder function has left off.
  void resume(llvm::Expected<InsertPoint> place) const;

  OpenMPEmitter &openmp;
  FunctionEmitter &function;
  const RegionPlan &plan;
  llvm::IRBuilder<> &builder = function.builder;
};

/// Of unsigned integers. Constants fold, to keep the IR short.
llvm::Value *smaller(llvm::IRBuilder<> &builder, llvm::Value *a, llvm::Value *b,
                     const llvm::Twine &name = "");
llvm::Value *larger(llvm::IRBuilder<> &builder, llvm::Value *a, llvm::Value *b,
                    const llvm::Twine &name = "");
/// `count / size`, rounded up. It cannot overflow.
llvm::Value *divideUp(llvm::IRBuilder<> &builder, llvm::Value *count, llvm::Value *size,
                      const llvm::Twine &name = "");

} // namespace ompc
