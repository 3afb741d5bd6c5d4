// Matches arguments with parameters.
#include "frontend/sema/expressions/Calls.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/Initializers.h"
#include "frontend/sema/Lookup.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Expressions.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

void requireArgumentCount(Sema &sema, llvm::StringRef callee, size_t given, size_t least,
                          size_t most, SourceRange range, SourceRange declared) {
  if (given >= least && given <= most)
    return;
  size_t wanted = given < least ? least : most;
  const char *bound = least == most ? "" : given < least ? "at least " : "at most ";
  Reported reported =
      sema.error("argument-count"_id, range, "'{0}' takes {1}{2} argument{3}, not {4}", callee,
                 bound, wanted, wanted == 1 ? "" : "s", given);
  throw declared.begin ? reported.note(declared, "it is declared here") : reported;
}

/// The member of a transparent union that can take the argument.
static const Field *memberFor(const RecordType &parameter, const Expr &argument) {
  for (const Field &field : parameter.fields) {
    if (areCompatible(field.type.type, argument.type.type))
      return &field;
    if (field.type->isPointer() &&
        (argument.type->isPointer()
             ? argument.type->element()->isVoid() || havePointeesAlike(field.type, argument.type)
             : isNullPointerConstant(argument)))
      return &field;
  }
  return nullptr;
}

static const Expr *passArgument(Sema &sema, const Expr *argument, QualType parameter,
                                const llvm::Twine &purpose) {
  argument = toValue(sema, argument);
  requireComplete(sema, parameter, argument->range, "the parameter for this argument");
  if (auto *record = parameter.as<RecordType>(); record && record->isTransparent)
    if (const Field *member = memberFor(*record, *argument))
      return makeUnion(sema, parameter, *member, argument);
  const Expr *passed = convertAsIfAssigned(sema, argument, parameter, purpose);
  // The lengths in such a type are the callee's variables, which the caller must not mention.
  if (parameter->isVariablyModified())
    return convert(sema, argument, pointerTo(sema.arena, basicType(TypeKind::Void)));
  return passed;
}

const Expr *buildCall(Sema &sema, const Expr *callee, llvm::ArrayRef<const Expr *> arguments,
                      SourceRange range) {
  callee = toValue(sema, callee);
  auto *type = callee->type->isPointer() ? callee->type->element().as<FunctionType>() : nullptr;
  if (!type)
    throw sema.error("not-a-function"_id, callee->range,
                     "only a function can be called, and this is '{0}'", callee->written()->type);
  auto *call = sema.make<CallExpr>(range, type->result);
  call->callee = callee;
  const FunctionDecl *direct = call->directCallee();
  std::string name = direct ? direct->name.str() : sema.diagnostics.sources.text(callee->range);
  size_t count = type->parameters.size();
  requireArgumentCount(sema, name, arguments.size(), count,
                       type->isVariadic || !type->hasPrototype ? SIZE_MAX : count, range,
                       direct ? direct->range : SourceRange());
  if (!type->result->isVoid())
    requireComplete(sema, type->result, range, "the result of this call");
  for (auto [index, argument] : llvm::enumerate(arguments))
    call->arguments.push_back(
        index < count ? passArgument(sema, argument, type->parameters[index],
                                     "in argument " + llvm::Twine(index + 1) + " of '" + name + "'")
                      : promoteArgument(sema, argument));
  if (direct && type->isVariadic)
    checkFormatString(sema, *call);
  return call;
}

/// C89 3.3.2.2 takes it for `int name()`. Like gcc, this knows better for the C library's.
static const FunctionDecl *declareByCalling(Sema &sema, Name name) {
  if (sema.excusedNames.contains(name.text) ||
      !sema.toleratesOldStyle("implicit-function-declaration"_id, name.range,
                              "the function '{0}' is not declared{1}", name.text,
                              sema.options.isC89 ? "" : adviceOnUnknownName(sema, name.text))) {
    sema.excusedNames.insert(name.text);
    throw Reported{};
  }
  QualType type = libraryFunctionType(sema, name.text);
  if (!type) {
    auto *unknown = sema.arena.make<FunctionType>();
    unknown->result = basicType(TypeKind::Int);
    unknown->hasPrototype = false;
    type = unknown;
  }
  return declareImplicitly(sema, name, type);
}

const Expr *buildCallByName(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                            SourceRange range) {
  bool isDeclared = sema.names.find(name.text);
  if (isBuiltinName(name.text) && !isDeclared)
    return buildBuiltinCall(sema, name, arguments, range);
  // No library has it: it must run in its caller's frame.
  if (SymbolDecl *symbol = name.text == "alloca" ? sema.symbols.lookup(name.text) : nullptr;
      symbol && symbol->linkage == Linkage::External)
    return buildBuiltinCall(sema, {"__builtin_alloca", name.range}, arguments, range);
  const Expr *callee =
      isDeclared ? buildName(sema, name) : makeName(sema, declareByCalling(sema, name), name.range);
  return buildCall(sema, callee, arguments, range);
}

} // namespace ompc
