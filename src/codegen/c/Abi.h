// How arguments and results travel. The host follows the x86-64 System V ABI (section 3.2.3).
// All devices share a simpler one: structs and complex numbers go by pointer, and the variable
// arguments of a call lie in a buffer.
#pragma once

#include "codegen/c/ModuleEmitter.h"

namespace ompc {

struct Passing {
  enum class Kind {
    Nothing,   // void, or an empty struct
    Direct,    // a scalar, as it is
    Registers, // cut into eightbytes
    Stack,     // copied by the back end (byval), or written to the caller's slot (sret)
    Pointer,   // the address of a copy that the caller made, or of its slot for the result
  };

  /// The part of a value that one register holds.
  struct Piece {
    llvm::Type *type;
    uint64_t offset;

    bool isInVectorRegister() const { return type->isFPOrFPVectorTy(); }
  };

  bool isInMemory() const { return kind == Kind::Stack || kind == Kind::Pointer; }

  Kind kind = Kind::Nothing;
  QualType type;
  llvm::SmallVector<Piece, 2> pieces;
  /// Its place among the LLVM function's arguments.
  unsigned firstArgument = 0;
};

struct RegisterCount {
  unsigned general = 0, vector = 0;
};

constexpr RegisterCount ArgumentRegisters{6, 8};

/// The registers that a host argument of the type would take. Empty if it always goes on the stack.
llvm::SmallVector<Passing::Piece, 2> argumentPieces(llvm::LLVMContext &context, QualType type);
RegisterCount countRegisters(llvm::ArrayRef<Passing::Piece> pieces);

/// The LLVM form of a function, or of one call.
struct Signature {
  static Signature of(ModuleEmitter &module, const FunctionDecl &decl);
  /// With `fixedCount`, the function is variadic and has so many named parameters.
  static Signature of(ModuleEmitter &module, QualType result, llvm::ArrayRef<QualType> arguments,
                      std::optional<size_t> fixedCount);

  bool usesMemory() const;
  /// Reports an argument that is too large for LLVM to copy onto the stack.
  void requirePassable(Diagnostics &diagnostics, SourceRange use) const;

  Passing result;
  /// Without those that go in the buffer.
  std::vector<Passing> parameters;
  /// The last LLVM argument points to the variable arguments.
  bool hasBuffer = false;
  llvm::FunctionType *type = nullptr;
  llvm::AttributeList attributes;
};

} // namespace ompc
