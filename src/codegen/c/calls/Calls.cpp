// Moves values into and out of the forms that Abi.h chose for them.
#include "codegen/c/Calls.h"

#include "codegen/c/Abi.h"
#include "codegen/c/FunctionEmitter.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace ompc {
namespace {

using Kind = Passing::Kind;
using Values = llvm::SmallVector<llvm::Value *, 8>;

LValue copyToTemporary(FunctionEmitter &function, RValue value, QualType type) {
  LValue copy = function.temporaryObject(type, "argument");
  function.store(copy, value);
  return copy;
}

Values cutIntoPieces(FunctionEmitter &function, RValue value, const Passing &passing) {
  LValue whole = passing.type->isRecord() ? function.objectAt(value, passing.type)
                                          : copyToTemporary(function, value, passing.type);
  Values values;
  for (const Passing::Piece &piece : passing.pieces) {
    LValue part = function.partOf(whole, piece.offset, passing.type, "piece");
    values.push_back(
        function.builder.CreateAlignedLoad(piece.type, part.pointer, part.alignment, "piece"));
  }
  return values;
}

/// `valueOf` gives each piece by its index.
RValue joinPieces(FunctionEmitter &function, const Passing &passing,
                  llvm::function_ref<llvm::Value *(unsigned)> valueOf) {
  LValue whole = function.temporaryObject(passing.type, "joined");
  for (auto [index, piece] : llvm::enumerate(passing.pieces)) {
    LValue part = function.partOf(whole, piece.offset, passing.type, "piece");
    function.builder.CreateAlignedStore(valueOf(index), part.pointer, part.alignment);
  }
  return function.load(whole);
}

void passArgument(FunctionEmitter &function, RValue value, const Passing &passing, Values &values) {
  switch (passing.kind) {
  case Kind::Nothing:
    return;
  case Kind::Direct:
    return values.push_back(value);
  case Kind::Registers:
    return values.append(cutIntoPieces(function, value, passing));
  case Kind::Stack:
    // `byval` promises the alignment of a stack slot for the original as well.
    if (passing.type->alignment() < 8) {
      LValue copy = function.allocate(passing.type, "argument", 8);
      function.store(copy, value);
      return values.push_back(copy.pointer);
    }
    if (passing.type->isRecord())
      return values.push_back(value);
    [[fallthrough]];
  case Kind::Pointer:
    return values.push_back(copyToTemporary(function, value, passing.type).pointer);
  }
}

Signature signatureOfCall(ModuleEmitter &module, QualType result,
                          llvm::ArrayRef<Argument> arguments, std::optional<size_t> fixedCount) {
  auto types = llvm::map_to_vector(arguments, [](const Argument &each) { return each.type; });
  return Signature::of(module, result, types, fixedCount);
}

/// `decl` is null for a call through a pointer.
RValue call(FunctionEmitter &function, llvm::Value *callee, const FunctionDecl *decl,
            const Signature &signature, llvm::ArrayRef<Argument> arguments) {
  llvm::IRBuilder<> &builder = function.builder;
  const Passing &result = signature.result;
  Values values;
  if (result.isInMemory())
    values.push_back(function.temporaryObject(result.type, "result").pointer);
  for (auto [passing, argument] : llvm::zip_first(signature.parameters, arguments))
    passArgument(function, argument.value, passing, values);
  if (signature.hasBuffer)
    values.push_back(packArguments(function, arguments.drop_front(signature.parameters.size())));

  llvm::CallInst *instruction = builder.CreateCall(signature.type, callee, values);
  instruction->setAttributes(signature.attributes);
  if (!instruction->getType()->isVoidTy())
    instruction->setName("call");
  if (function.module.target.isDevice()) {
    if (!instruction->getCalledFunction())
      instruction->setConvergent();
    // LLVM would turn printf into puts, but a device has a library of its own.
    if (decl && !decl->body && !isMathFunction(function.module, *decl))
      instruction->addFnAttr(llvm::Attribute::NoBuiltin);
  }
  if (decl && decl->isNoReturn) {
    builder.CreateUnreachable();
    function.enterDeadCode();
  }

  if (result.kind == Kind::Direct)
    return instruction;
  if (result.isInMemory())
    return function.load(function.objectAt(values.front(), result.type));
  if (result.type->isVoid())
    return nullptr;
  return joinPieces(function, result, [&](unsigned index) {
    return result.pieces.size() == 1 ? instruction
                                     : builder.CreateExtractValue(instruction, index, "piece");
  });
}

std::optional<size_t> fixedArgumentCount(const ModuleEmitter &module, const FunctionType &type,
                                         const FunctionDecl *decl, size_t argumentCount) {
  if (type.isVariadic)
    return type.parameters.size();
  // Without a prototype the callee may turn out to be variadic, and then needs %al set.
  if (!type.hasPrototype && !(decl && decl->body) && !module.target.isDevice())
    return argumentCount;
  return std::nullopt;
}

RValue receiveArgument(FunctionEmitter &function, const Passing &passing, llvm::StringRef name) {
  auto argument = [&](unsigned index) {
    llvm::Argument *value = function.function.getArg(passing.firstArgument + index);
    value->setName(name);
    return value;
  };
  if (passing.kind == Kind::Direct)
    return argument(0);
  if (passing.isInMemory())
    return function.load(function.objectAt(argument(0), passing.type));
  return joinPieces(function, passing, argument);
}

void receiveParameters(FunctionEmitter &function, const FunctionDecl &decl) {
  Signature signature = Signature::of(function.module, decl);
  if (signature.result.isInMemory())
    function.function.getArg(0)->setName("result");
  if (signature.hasBuffer)
    function.function.getArg(function.function.arg_size() - 1)->setName("varargs");

  for (auto [parameter, passing] : llvm::zip(decl.parameters, signature.parameters)) {
    RValue value = receiveArgument(function, passing, parameter->name);
    // An old-style definition receives its arguments promoted.
    if (parameter->type->isScalar())
      value = function.convert(value, passing.type, parameter->type);
    function.store(function.declare(*parameter), value);
  }
  for (const VarDecl *length : decl.parameterLengths)
    function.define(*length);
}

/// The operand of `ret`, or null if it has none.
llvm::Value *passResult(FunctionEmitter &function, RValue value, const Passing &result) {
  if (result.kind == Kind::Direct)
    return value;
  if (result.isInMemory())
    function.store(function.objectAt(function.function.getArg(0), result.type), value);
  if (result.pieces.empty())
    return nullptr;
  Values pieces = cutIntoPieces(function, value, result);
  if (pieces.size() == 1)
    return pieces.front();
  llvm::Value *pair = llvm::PoisonValue::get(function.function.getReturnType());
  for (auto [index, piece] : llvm::enumerate(pieces))
    pair = function.builder.CreateInsertValue(pair, piece, index, "result");
  return pair;
}

} // namespace

RValue emitCall(FunctionEmitter &function, const CallExpr &expr) {
  ModuleEmitter &module = function.module;
  if (const Expr *variant = module.openmp.variantOf(expr))
    return function.value(*variant);
  const FunctionDecl *decl = expr.directCallee();
  llvm::Value *callee = decl ? nullptr : function.value(*expr.callee);
  llvm::SmallVector<Argument, 8> arguments;
  for (const Expr *argument : expr.arguments) {
    function.requireHardwareFor(argument->type, argument->range);
    arguments.push_back({function.value(*argument), argument->type});
  }

  function.locate(expr.range.begin);
  const auto callAt = [&](llvm::Value *address) {
    const auto &type = *expr.callee->type->element().as<FunctionType>();
    std::optional<size_t> fixedCount = fixedArgumentCount(module, type, decl, arguments.size());
    Signature signature = signatureOfCall(module, expr.type, arguments, fixedCount);
    signature.requirePassable(module.diagnostics, expr.range);
    return call(function, address, decl, signature, arguments);
  };
  if (!decl) {
    module.instrumentation->willCallThrough(*expr.callee, callee);
    return callAt(callee);
  }
  return module.instrumentation->call(expr, *decl, arguments, [&] {
    RValue result = expandLibraryCall(function, *decl, expr.type, arguments);
    return result ? result : callAt(module.symbol(*decl, expr.callee->range));
  });
}

RValue emitCall(FunctionEmitter &function, const FunctionDecl &callee,
                llvm::ArrayRef<Argument> arguments) {
  return call(function, function.module.symbol(callee), &callee,
              Signature::of(function.module, callee), arguments);
}

RValue emitSupportCall(FunctionEmitter &function, llvm::StringRef name, QualType result,
                       llvm::ArrayRef<Argument> arguments) {
  Signature signature = signatureOfCall(function.module, result, arguments, std::nullopt);
  llvm::FunctionCallee callee =
      function.module.module.getOrInsertFunction(name, signature.type, signature.attributes);
  return call(function, callee.getCallee(), nullptr, signature, arguments);
}

void emitDefinition(ModuleEmitter &module, const FunctionDecl &decl, llvm::Function &lowered) {
  FunctionEmitter function(module, lowered, decl.name, decl.range.begin, &decl);
  function.requireHardwareFor(decl.signature().result, decl.range);
  function.locatePrologue();
  receiveParameters(function, decl);
  function.locate(decl.body->range.begin);
  module.openmp.beginBody(function, *decl.body);
  for (const Stmt *item : decl.body->items)
    function.emit(*item);
  function.locate(decl.body->range.end);
  function.finish();
}

void emitReturn(FunctionEmitter &function, const ReturnStmt &statement) {
  llvm::Value *result = nullptr;
  if (RValue value = statement.value ? function.value(*statement.value) : nullptr) {
    QualType type = function.definition->signature().result;
    result = passResult(function, value, Signature::of(function.module, type, {}, {}).result);
  }
  function.locate(statement.range.begin);
  function.jumps.runAllCleanups();
  if (llvm::Type *type = function.function.getReturnType(); type->isVoidTy())
    function.builder.CreateRetVoid();
  else
    function.builder.CreateRet(result ? result : llvm::Constant::getNullValue(type));
  function.enterDeadCode();
}

} // namespace ompc
