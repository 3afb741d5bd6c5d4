// What lowering tells a tool that adds code of its own to the program. By itself it adds none;
// check/ has the offload checker's.
#pragma once

#include "codegen/c/Values.h"
#include "codegen/entries/Entries.h"
#include "frontend/ast/Expr.h"

namespace ompc {

class FunctionEmitter;
class ReductionCopy;
struct Argument;
struct MapEntry;
struct Region;

using Code = llvm::function_ref<void()>;

class Instrumentation {
public:
  virtual ~Instrumentation() = default;

  /// Before each access that the user wrote, with its bits of abi::AccessKind. Returns the address
  /// for it to use.
  virtual llvm::Value *access(FunctionEmitter &, const LValue &object, uint64_t /*kind*/) {
    return object.pointer;
  }
  /// Before each fence that the user wrote as a builtin.
  virtual void fence() {}
  /// A local has just got its storage, or a variable is being looked up in team-shared memory.
  /// `part` is its size in bytes, if it is the private copy of a section.
  virtual void variable(FunctionEmitter &, const VarDecl &, llvm::Value * /*address*/,
                        llvm::Value * /*part*/ = nullptr) {}
  /// A local, or a private copy, starts with no value. `place` is what has made it.
  virtual void unset(FunctionEmitter &, const VarDecl &, SourceRange /*place*/) {}
  /// `emit` carries out a binary operator that the user wrote.
  virtual RValue operation(FunctionEmitter &, BinaryOp, RValue /*left*/, RValue /*right*/,
                           llvm::function_ref<RValue()> emit) {
    return emit();
  }
  virtual void willCallThrough(const Expr & /*pointer*/, llvm::Value * /*address*/) {}
  /// `code` runs one task of a device at once, where another runtime might defer it.
  virtual void task(const Region &, llvm::Value * /*isDeferred*/, llvm::Value * /*isFinal*/,
                    Code code) {
    code();
  }
  /// After a device's `taskwait`, and its `taskgroup`.
  virtual void tasksAwaited() {}
  /// `emit` makes a direct call that the user wrote, with the arguments as they are by then.
  virtual RValue call(const CallExpr &, const FunctionDecl & /*callee*/,
                      llvm::MutableArrayRef<Argument>, llvm::function_ref<RValue()> emit) {
    return emit();
  }
  /// Before the copies of a reduction are folded into its original.
  virtual void willCombine(const ReductionCopy &) {}
  /// `code` may run a declared reduction's functions on the runtime's behalf.
  virtual void reducing(Code code) { code(); }
  /// `entries` start with the kernel's arguments.
  virtual void willLaunch(const Region & /*target*/, llvm::MutableArrayRef<MapEntry> /*entries*/) {}
  /// Once the module is whole.
  virtual void finish() {}

  /// False while expressions are emitted on the compiler's own behalf.
  bool isUsersCode = true;
};

/// Adds a constructor that calls a tool's `entry` with the address and the length of each table.
void handTablesTo(class ModuleEmitter &module, Entry entry, llvm::ArrayRef<llvm::Constant *> first,
                  llvm::ArrayRef<llvm::Constant *> second);

} // namespace ompc
