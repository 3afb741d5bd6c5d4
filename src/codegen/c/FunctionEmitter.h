// Emits the body of one LLVM function: a C function, or an outlined OpenMP region.
#pragma once

#include "codegen/c/ModuleEmitter.h"

namespace ompc {

/// Emitters nest: making one moves the builder into its function, and destroying it moves the
/// builder back. Between statements the builder is always at the end of an open block.
class FunctionEmitter {
public:
  /// `name` and `place` are what a debugger shows for the function.
  FunctionEmitter(ModuleEmitter &module, llvm::Function &function, llvm::StringRef name,
                  SourceLocation place);
  ~FunctionEmitter();
  /// Ends a function of the compiler's own with `ret void`, and tidies its blocks.
  void finish();

  /// Bindings and cleanups last until the innermost scope ends.
  class Scope {
  public:
    explicit Scope(FunctionEmitter &function);
    ~Scope();
  };

  // Statements.
  void emit(const Stmt &statement);
  /// Emits the body of a loop that someone else drives: `continue` goes to its end.
  void emitLoopBody(const Stmt &body);
  /// Gives the following instructions a place in the source.
  void locate(SourceLocation place);
  /// `code` is emitted on every way out of the innermost scope.
  void addCleanup(std::function<void()> code);

  // Control flow.
  llvm::BasicBlock *createBlock(const llvm::Twine &name);
  /// Falls through into the block, and goes on there.
  void enterBlock(llvm::BasicBlock *block);
  void emitIf(llvm::Value *condition, const llvm::Twine &name, llvm::function_ref<void()> then,
              llvm::function_ref<void()> otherwise = {});

  // Variables.
  /// From here on the variable, even a static one, is the object at `address`.
  void bind(const VarDecl &variable, llvm::Value *address);
  LValue addressOf(const VarDecl &variable);
  /// Allocates, binds and initializes a local, as its declaration does.
  void define(const VarDecl &variable);
  /// Stack memory until the scope ends, for any complete type. It is not initialized.
  LValue allocate(QualType type, const llvm::Twine &name, uint64_t alignment = 0);
  /// A slot in the entry block, as a generic pointer.
  llvm::Value *temporary(llvm::Type *type, const llvm::Twine &name);
  /// The place in the entry block where slots go.
  llvm::IRBuilderBase::InsertPoint allocaPoint();
  void initialize(const LValue &object, const Expr &initializer);

  // Expressions.
  RValue value(const Expr &expr);
  LValue place(const Expr &expr);
  /// An i1.
  llvm::Value *condition(const Expr &expr);
  /// An object with its type's natural alignment.
  LValue objectAt(llvm::Value *pointer, QualType type);
  RValue load(const LValue &object);
  void store(const LValue &object, RValue value);
  /// Any complete type, arrays too.
  void copy(const LValue &to, const LValue &from);
  RValue convert(RValue value, QualType from, QualType to);
  /// An arithmetic, bitwise or comparison operator, on operands as in a BinaryExpr. A comparison
  /// gives an i1.
  RValue binary(BinaryOp op, RValue left, QualType leftType, RValue right, QualType rightType);
  /// In bytes, as an i64.
  llvm::Value *sizeOf(QualType type);

  ModuleEmitter &module;
  llvm::IRBuilder<> &builder;
  llvm::Function &function;
};

} // namespace ompc
