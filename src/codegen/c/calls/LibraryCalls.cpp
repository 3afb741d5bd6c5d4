// Recognises calls to the C library by name and type (C11 7.1.3 reserves the names).
#include "codegen/c/Calls.h"

#include "codegen/c/FunctionEmitter.h"
#include "codegen/c/expressions/Expressions.h"
#include "frontend/library/Routines.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace ompc {
namespace {

namespace Intrinsic = llvm::Intrinsic;

struct MathIntrinsic {
  llvm::StringRef name;
  Intrinsic::ID id;
  size_t argumentCount;
};

constexpr MathIntrinsic MathIntrinsics[] = {
    {"fabs", Intrinsic::fabs, 1},   {"copysign", Intrinsic::copysign, 2},
    {"floor", Intrinsic::floor, 1}, {"ceil", Intrinsic::ceil, 1},
    {"trunc", Intrinsic::trunc, 1}, {"round", Intrinsic::round, 1},
    {"rint", Intrinsic::rint, 1},   {"nearbyint", Intrinsic::nearbyint, 1},
    {"fmin", Intrinsic::minnum, 2}, {"fmax", Intrinsic::maxnum, 2},
    {"fma", Intrinsic::fma, 3},     {"sqrt", Intrinsic::sqrt, 1}};

bool isFromLibrary(const ModuleEmitter &module, const FunctionDecl &decl) {
  const CodegenOptions &options = module.options;
  const bool isKnown = module.target.isDevice() ||
                       (options.knowsLibrary && !llvm::is_contained(options.notBuiltIn, decl.name));
  return isKnown && decl.linkage == Linkage::External &&
         (!decl.body || decl.isInlineDefinitionOnly);
}

/// "sin" for sin, sinf and sinl; empty if the suffix does not go with the type of the operand.
llvm::StringRef withoutPrecision(llvm::StringRef name, QualType operand) {
  switch ((operand->isComplex() ? operand->element() : operand)->kind) {
  case TypeKind::Double:
    return name;
  case TypeKind::Float:
    return name.consume_back("f") ? name : "";
  case TypeKind::LongDouble:
    return name.consume_back("l") ? name : "";
  default:
    return "";
  }
}

RValue expandRealFunction(FunctionEmitter &function, llvm::StringRef name, QualType result,
                          llvm::ArrayRef<Argument> arguments) {
  auto found = llvm::find_if(MathIntrinsics, [&](const auto &each) { return each.name == name; });
  if (found == std::end(MathIntrinsics) || found->argumentCount != arguments.size() ||
      llvm::any_of(arguments, [&](const auto &each) { return each.type->kind != result->kind; }) ||
      (found->id == Intrinsic::sqrt && mathSetsErrno(function.module)))
    return nullptr;
  auto values = llvm::map_to_vector(arguments, [](const Argument &each) { return each.value; });
  return function.builder.CreateIntrinsic(found->id, {values.front()->getType()}, values, {}, name);
}

RValue expandComplexFunction(FunctionEmitter &function, llvm::StringRef name, QualType result,
                             const Argument &argument) {
  if (name == "conj" && result->isComplex())
    return conjugate(function, argument.value, argument.type);
  if ((name == "creal" || name == "cimag") && result->kind == argument.type->element()->kind)
    return function.builder.CreateExtractValue(argument.value, name == "cimag", name);
  return nullptr;
}

RValue expandMemoryFunction(llvm::IRBuilder<> &builder, llvm::StringRef name,
                            llvm::ArrayRef<Argument> arguments) {
  llvm::Value *to = arguments[0].value, *from = arguments[1].value, *size = arguments[2].value;
  if (!to->getType()->isPointerTy() || !size->getType()->isIntegerTy())
    return nullptr;
  if (name == "memcpy" && from->getType()->isPointerTy())
    builder.CreateMemCpy(to, {}, from, {}, size);
  else if (name == "memmove" && from->getType()->isPointerTy())
    builder.CreateMemMove(to, {}, from, {}, size);
  else if (name == "memset" && from->getType()->isIntegerTy(32))
    builder.CreateMemSet(to, builder.CreateTrunc(from, builder.getInt8Ty(), "byte"), size, {});
  else
    return nullptr;
  return to;
}

} // namespace

RValue expandLibraryCall(FunctionEmitter &function, const FunctionDecl &callee, QualType result,
                         llvm::ArrayRef<Argument> arguments) {
  if (!isFromLibrary(function.module, callee) || arguments.empty())
    return nullptr;
  llvm::IRBuilder<> &builder = function.builder;
  llvm::StringRef name = callee.symbolName();
  const Argument &first = arguments.front();
  if (first.type->isFloating())
    return expandRealFunction(function, withoutPrecision(name, first.type), result, arguments);
  if (first.type->isComplex() && arguments.size() == 1)
    return expandComplexFunction(function, withoutPrecision(name, first.type), result, first);
  if (result->isPointer() && arguments.size() == 3)
    return expandMemoryFunction(builder, name, arguments);
  if ((name == "abs" || name == "labs" || name == "llabs") && result->isInteger() &&
      result->kind == first.type->kind)
    return builder.CreateBinaryIntrinsic(Intrinsic::abs, first.value, builder.getFalse(), {}, name);
  return nullptr;
}

bool isMathFunction(const ModuleEmitter &module, const FunctionDecl &decl) {
  const std::vector<QualType> &parameters = decl.signature().parameters;
  return isFromLibrary(module, decl) && !parameters.empty() &&
         llvm::all_of(parameters, [](QualType type) { return type->isArithmetic(); }) &&
         routineNamed(withoutPrecision(decl.name, parameters.front())).has(Routine::Pure);
}

bool mathSetsErrno(const ModuleEmitter &module) {
  return module.options.mathSetsErrno && !module.options.fastMath && !module.target.isDevice();
}

} // namespace ompc
