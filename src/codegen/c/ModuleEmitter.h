// The state of one module in the making: its types, functions and static variables. Definitions
// are emitted on demand, so a device module holds only what its kernels reach.
#pragma once

#include "codegen/c/OpenMPHooks.h"
#include "codegen/target/Target.h"
#include "frontend/ast/TranslationUnit.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace ompc {

class ModuleEmitter {
public:
  /// The module already has its triple and data layout. All code goes through the one builder.
  ModuleEmitter(llvm::Module &module, llvm::IRBuilder<> &builder, const TranslationUnit &unit,
                const Target &target, const CodegenOptions &options, Diagnostics &diagnostics,
                OpenMPHooks &openmp);

  /// The type of an object in memory, and of its RValue.
  llvm::Type *memoryType(QualType type);
  llvm::Type *valueType(QualType type);

  /// Declares a function or static variable and, if this file defines it, queues its definition.
  llvm::GlobalValue *symbol(const SymbolDecl &decl, SourceRange use = {});
  /// Asks for everything that the host's object file must define.
  void requireExportedSymbols();
  /// Emits the queued definitions, and those that they need in turn.
  void finish();

  /// An internal function of the compiler's own, with the attributes that this target needs.
  llvm::Function *createFunction(const llvm::Twine &name, llvm::FunctionType *type);
  llvm::Constant *stringConstant(llvm::StringRef text);

  llvm::Module &module;
  llvm::IRBuilder<> &builder;
  const TranslationUnit &unit;
  const Target &target;
  const CodegenOptions &options;
  Diagnostics &diagnostics;
  OpenMPHooks &openmp;
  /// Each symbol that was asked for, with the first use of it that had a place.
  llvm::MapVector<const SymbolDecl *, SourceRange> firstUses;
};

} // namespace ompc
