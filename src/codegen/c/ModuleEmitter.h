// The state of one module in the making: its types, functions and static variables. Definitions
// are emitted on demand, so a device module holds only what its kernels reach.
#pragma once

#include "codegen/c/Aliasing.h"
#include "codegen/c/Instrumentation.h"
#include "codegen/c/OpenMPHooks.h"
#include "codegen/c/Types.h"
#include "codegen/machine/Target.h"
#include "frontend/ast/TranslationUnit.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

#include <deque>

namespace ompc {

class DebugInfo;

class ModuleEmitter {
public:
  /// The module already has its triple and data layout. All code goes through the one builder.
  ModuleEmitter(llvm::Module &module, llvm::IRBuilder<> &builder, const TranslationUnit &unit,
                const Target &target, const CodegenOptions &options, Diagnostics &diagnostics,
                OpenMPHooks &openmp);
  ~ModuleEmitter();

  /// The type of an object in memory, and of its RValue.
  llvm::Type *memoryType(QualType type) { return types.inMemory(type); }
  llvm::Type *valueType(QualType type) { return types.inRegister(type); }

  /// Declares a function or static variable and, if this file defines it, queues its definition.
  llvm::GlobalValue *symbol(const SymbolDecl &decl, SourceRange use = {});
  /// Asks for everything that the host's object file must define.
  void requireExportedSymbols();
  /// Emits the queued definitions, and those that they need in turn.
  void finish();

  /// An internal function of the compiler's own, with the attributes that this target needs.
  llvm::Function *createFunction(const llvm::Twine &name, llvm::FunctionType *type);
  llvm::Constant *stringConstant(llvm::StringRef text);
  llvm::Constant *stringLiteral(const StringExpr &literal);
  /// An unnamed read-only object, as a generic pointer.
  llvm::Constant *constantObject(llvm::Constant *value, llvm::Align alignment,
                                 const llvm::Twine &name);
  /// AMD's globals lie in an address space of their own.
  llvm::Constant *genericPointer(llvm::Constant *global);

  llvm::Module &module;
  llvm::IRBuilder<> &builder;
  const TranslationUnit &unit;
  const Target &target;
  const CodegenOptions &options;
  Diagnostics &diagnostics;
  OpenMPHooks &openmp;
  std::unique_ptr<Instrumentation> instrumentation = std::make_unique<Instrumentation>();
  /// Each symbol that was asked for, with the first use of it that had a place.
  llvm::MapVector<const SymbolDecl *, SourceRange> firstUses;

  Aliasing aliasing;
  /// Null unless the options ask for places in the source.
  std::unique_ptr<DebugInfo> debugInfo;
  /// The emitter whose function the builder is in, if any.
  FunctionEmitter *currentFunction = nullptr;

private:
  llvm::GlobalValue *declareAlias(const SymbolDecl &decl);
  llvm::GlobalValue *declareFunction(const FunctionDecl &decl);
  llvm::GlobalValue *declareVariable(const VarDecl &decl);
  void defineFunction(const FunctionDecl &decl, llvm::Function &function);
  void defineVariable(const VarDecl &decl, llvm::GlobalVariable &variable);
  bool defines(const SymbolDecl &decl) const;
  unsigned globalAddressSpace() const { return target.kind == Target::Kind::Amd ? 1 : 0; }

  Types types;
  llvm::DenseMap<const SymbolDecl *, llvm::WeakTrackingVH> symbols;
  std::deque<const SymbolDecl *> awaitingDefinition;
  llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *> constantObjects;
};

} // namespace ompc
