// Turns C's types into LLVM's. The results have the AST's sizes under every data layout, because
// `vgpu` and `cpu` code changes its layout on the way; alignments are always stated separately.
#pragma once

#include "frontend/ast/Decl.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DerivedTypes.h>

namespace ompc {

class Types {
public:
  explicit Types(llvm::LLVMContext &context) : context(context) {}

  /// What has no size of its own, like void or a variable-length array, is addressed in bytes.
  llvm::Type *inMemory(QualType type);
  llvm::Type *inRegister(QualType type);

private:
  llvm::Type *lowerRecord(const RecordType &record);

  llvm::LLVMContext &context;
  llvm::DenseMap<const RecordType *, llvm::Type *> records;
};

/// What every file may assume of the variable's address.
llvm::Align alignmentOf(const VarDecl &variable);

/// The System V ABI aligns the storage of an array of 16 bytes or more to 16.
llvm::Align storageAlignment(QualType type, llvm::Align required);

} // namespace ompc
