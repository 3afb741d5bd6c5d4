// A call of a builtin, and the checks that every family of builtins makes of its arguments.
#pragma once

#include "frontend/sema/expressions/Calls.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Operators.h"

#include <llvm/ADT/StringSwitch.h>

namespace ompc {

class BuiltinCall {
public:
  BuiltinCall(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments, SourceRange range)
      : sema(sema), name(name), word(name.text), arguments(arguments), range(range) {
    word.consume_front("__builtin_");
  }

  BuiltinExpr *make(Builtin builtin, QualType type, std::vector<const Expr *> operands) {
    auto *node = sema.make<BuiltinExpr>(range, type);
    node->builtin = builtin;
    node->arguments = std::move(operands);
    return node;
  }

protected:
  template <class Value> using Lookup = llvm::StringSwitch<std::optional<Value>>;

  void expect(size_t least, size_t most = 0) {
    requireArgumentCount(sema, name.text, arguments.size(), least, std::max(least, most), range);
  }
  const Expr *as(size_t index, QualType type) {
    return convertAsIfAssigned(sema, arguments[index], type,
                               "in argument " + llvm::Twine(index + 1) + " of '" + name.text + "'");
  }
  const Expr *as(size_t index, TypeKind kind) { return as(index, basicType(kind)); }

  /// The object that an argument points to, which for `&x` is plain `x`.
  const Expr *pointee(size_t index) {
    const Expr *pointer = toValue(sema, arguments[index]);
    if (!pointer->type->isPointer())
      throw refuse(index, "a pointer");
    const auto *address = dyn_cast<UnaryExpr>(pointer);
    return address && address->op == UnaryOp::AddressOf
               ? address->operand
               : buildUnary(sema, UnaryOp::Dereference, pointer, pointer->range);
  }

  Reported refuse(size_t index, const char *expected) {
    return sema.error("builtin-argument"_id, arguments[index]->range,
                      "'{0}' needs {1} here, not '{2}'", name.text, expected,
                      arguments[index]->type);
  }

  Sema &sema;
  Name name;
  /// The name without its prefix.
  llvm::StringRef word;
  llvm::ArrayRef<const Expr *> arguments;
  SourceRange range;
};

} // namespace ompc
