// Classifies types for passing, and builds LLVM signatures from the classes.
#include "codegen/c/Abi.h"

#include <array>

namespace ompc {
namespace {

using Kind = Passing::Kind;
using Pieces = llvm::SmallVector<Passing::Piece, 2>;

/// The ABI's classes, with INTEGER and SSE told apart further for the sake of natural LLVM types.
enum class Class { None, Pointer, Integer, Floats, Double, Quad, QuadUp, X87, X87Up, Memory };

/// The classes of the two eightbytes of a small object.
class Classification {
public:
  explicit Classification(QualType type) {
    if (type->size() > 16)
      classes[0] = Class::Memory;
    else
      add(type, 0);
    if ((classes[0] == Class::X87) != (classes[1] == Class::X87Up) || classes[1] == Class::Memory)
      classes[0] = Class::Memory;
  }

  bool isMemory() const { return classes[0] == Class::Memory; }
  bool isX87() const { return classes[0] == Class::X87; }
  Pieces pieces(llvm::LLVMContext &context, uint64_t size) const;

private:
  void add(QualType type, uint64_t offset);
  void addScalar(QualType type, uint64_t offset);
  void merge(uint64_t offset, Class next);

  std::array<Class, 2> classes{};
};

void Classification::merge(uint64_t offset, Class next) {
  Class &current = classes[offset / 8];
  auto either = [&](auto... wanted) { return ((current == wanted || next == wanted) || ...); };
  if (current == Class::None || current == next)
    current = next;
  else if (either(Class::Memory))
    current = Class::Memory;
  else if (either(Class::Integer, Class::Pointer))
    current = Class::Integer;
  else if (either(Class::X87, Class::X87Up))
    current = Class::Memory;
  else
    current = either(Class::Quad) ? Class::Quad : Class::Double;
}

void Classification::add(QualType type, uint64_t offset) {
  if (!type->isComplete() || type->size() == 0)
    return;
  if (const auto *record = type.as<RecordType>()) {
    for (const Field &field : record->fields) {
      if (!field.bitWidth)
        add(field.type, offset + field.offset);
      else if (*field.bitWidth > 0)
        for (unsigned bit : {field.bitOffset, field.bitOffset + *field.bitWidth - 1})
          merge(offset + field.offset + bit / 8, Class::Integer);
    }
  } else if (type->isArray() || type->isComplex()) {
    for (uint64_t next = 0; next < type->size(); next += type->element()->size())
      add(type->element(), offset + next);
  } else {
    addScalar(type, offset);
  }
}

void Classification::addScalar(QualType type, uint64_t offset) {
  if (offset % type->alignment() != 0)
    return merge(offset, Class::Memory);
  switch (type->kind) {
  case TypeKind::Pointer:
    return merge(offset, Class::Pointer);
  case TypeKind::Float:
    return merge(offset, Class::Floats);
  case TypeKind::Double:
    return merge(offset, Class::Double);
  case TypeKind::LongDouble:
    merge(0, Class::X87);
    return merge(8, Class::X87Up);
  case TypeKind::Float128:
    merge(0, Class::Quad);
    return merge(8, Class::QuadUp);
  default:
    merge(offset, Class::Integer);
    return merge(offset + type->size() - 1, Class::Integer);
  }
}

Pieces Classification::pieces(llvm::LLVMContext &context, uint64_t size) const {
  if (isX87())
    return {{llvm::Type::getX86_FP80Ty(context), 0}};
  if (classes == std::array{Class::Quad, Class::QuadUp})
    return {{llvm::Type::getFP128Ty(context), 0}};

  Pieces pieces;
  llvm::Type *single = llvm::Type::getFloatTy(context);
  for (uint64_t offset = 0; offset < size; offset += 8) {
    uint64_t bytes = std::min<uint64_t>(8, size - offset);
    switch (classes[offset / 8]) {
    case Class::None:
      break;
    case Class::Pointer:
      pieces.push_back({llvm::PointerType::getUnqual(context), offset});
      break;
    case Class::Integer:
      pieces.push_back({llvm::Type::getIntNTy(context, 8 * bytes), offset});
      break;
    case Class::Floats:
      pieces.push_back({bytes < 8 ? single : llvm::FixedVectorType::get(single, 2), offset});
      break;
    default:
      pieces.push_back({llvm::Type::getDoubleTy(context), offset});
    }
  }
  return pieces;
}

bool isComposite(QualType type) { return type->isRecord() || type->isComplex(); }

bool isEmpty(QualType type) { return type->isVoid() || !type->isComplete() || type->size() == 0; }

/// C11 6.5.2.2p6.
QualType promoted(QualType type) {
  if (type->kind == TypeKind::Float)
    return basicType(TypeKind::Double);
  return type->isInteger() && type->size() < 4 ? basicType(TypeKind::Int) : type;
}

/// Deals out the registers, from the result to the last argument.
class SignatureBuilder {
public:
  explicit SignatureBuilder(ModuleEmitter &module)
      : module(module), context(module.module.getContext()) {}

  Signature build(QualType result, llvm::ArrayRef<QualType> arguments,
                  std::optional<size_t> fixedCount);

private:
  Passing passResult(QualType type);
  Passing passArgument(QualType type);
  llvm::Type *lowerResult(const Passing &result);
  void lowerArgument(const Passing &argument);
  llvm::AttributeSet extension(QualType type);
  void append(llvm::Type *type, llvm::AttributeSet attributes = {}) {
    types.push_back(type);
    argumentAttributes.push_back(attributes);
  }

  ModuleEmitter &module;
  llvm::LLVMContext &context;
  RegisterCount available = ArgumentRegisters;
  llvm::SmallVector<llvm::Type *, 8> types;
  llvm::SmallVector<llvm::AttributeSet, 8> argumentAttributes;
};

Passing SignatureBuilder::passResult(QualType type) {
  if (isEmpty(type))
    return {Kind::Nothing, type};
  if (!isComposite(type))
    return {Kind::Direct, type};
  if (module.target.isDevice())
    return {Kind::Pointer, type};
  // The class COMPLEX_X87: both parts come back on the x87's stack.
  if (type->isComplex() && type->element()->kind == TypeKind::LongDouble)
    return {Kind::Direct, type};
  Classification classes(type);
  if (!classes.isMemory())
    return {Kind::Registers, type, classes.pieces(context, type->size())};
  --available.general;
  return {Kind::Stack, type};
}

Passing SignatureBuilder::passArgument(QualType type) {
  if (isEmpty(type))
    return {Kind::Nothing, type};
  if (module.target.isDevice())
    return {isComposite(type) ? Kind::Pointer : Kind::Direct, type};

  Pieces pieces = argumentPieces(context, type);
  RegisterCount needed = countRegisters(pieces);
  bool fits =
      !pieces.empty() && needed.general <= available.general && needed.vector <= available.vector;
  if (fits) {
    available.general -= needed.general;
    available.vector -= needed.vector;
  }
  // The back end knows where a scalar goes, but not that a struct must stay in one piece.
  if (!isComposite(type))
    return {Kind::Direct, type};
  return fits ? Passing{Kind::Registers, type, pieces} : Passing{Kind::Stack, type};
}

llvm::AttributeSet SignatureBuilder::extension(QualType type) {
  if (!type->isInteger() || isEmpty(type) || type->size() >= 4)
    return {};
  return llvm::AttributeSet().addAttribute(context, type->isSigned() ? llvm::Attribute::SExt
                                                                     : llvm::Attribute::ZExt);
}

llvm::Type *SignatureBuilder::lowerResult(const Passing &result) {
  if (result.kind == Kind::Direct)
    return module.valueType(result.type);
  if (result.pieces.size() == 1)
    return result.pieces[0].type;
  if (result.pieces.size() == 2)
    return llvm::StructType::get(result.pieces[0].type, result.pieces[1].type);

  if (result.isInMemory()) {
    llvm::AttrBuilder attributes(context);
    attributes.addAttribute(llvm::Attribute::NoAlias);
    if (result.kind == Kind::Stack)
      attributes.addStructRetAttr(module.memoryType(result.type));
    append(module.builder.getPtrTy(), llvm::AttributeSet::get(context, attributes));
  }
  return module.builder.getVoidTy();
}

void SignatureBuilder::lowerArgument(const Passing &argument) {
  if (argument.kind == Kind::Direct)
    append(module.valueType(argument.type), extension(argument.type));
  for (const Passing::Piece &piece : argument.pieces)
    append(piece.type);
  if (argument.isInMemory()) {
    llvm::AttrBuilder attributes(context);
    if (argument.kind == Kind::Stack)
      attributes.addByValAttr(module.memoryType(argument.type))
          .addAlignmentAttr(std::max<uint64_t>(8, argument.type->alignment()));
    append(module.builder.getPtrTy(), llvm::AttributeSet::get(context, attributes));
  }
}

Signature SignatureBuilder::build(QualType result, llvm::ArrayRef<QualType> arguments,
                                  std::optional<size_t> fixedCount) {
  Signature signature{passResult(result.type)};
  llvm::Type *resultType = lowerResult(signature.result);
  signature.hasBuffer = fixedCount && module.target.isDevice();
  if (signature.hasBuffer)
    arguments = arguments.take_front(*fixedCount);

  size_t declaredTypes = types.size();
  for (auto [index, type] : llvm::enumerate(arguments)) {
    Passing &passing = signature.parameters.emplace_back(passArgument(type.type));
    passing.firstArgument = types.size();
    lowerArgument(passing);
    if (!fixedCount || index < *fixedCount)
      declaredTypes = types.size();
  }
  if (signature.hasBuffer) {
    append(module.builder.getPtrTy());
    ++declaredTypes;
  }

  signature.type =
      llvm::FunctionType::get(resultType, llvm::ArrayRef(types).take_front(declaredTypes),
                              fixedCount && !signature.hasBuffer);
  signature.attributes =
      llvm::AttributeList::get(context, {}, extension(result), argumentAttributes);
  return signature;
}

} // namespace

Pieces argumentPieces(llvm::LLVMContext &context, QualType type) {
  Classification classes(type);
  return classes.isMemory() || classes.isX87() ? Pieces() : classes.pieces(context, type->size());
}

RegisterCount countRegisters(llvm::ArrayRef<Passing::Piece> pieces) {
  RegisterCount count;
  for (const Passing::Piece &piece : pieces)
    ++(piece.isInVectorRegister() ? count.vector : count.general);
  return count;
}

Signature Signature::of(ModuleEmitter &module, QualType result, llvm::ArrayRef<QualType> arguments,
                        std::optional<size_t> fixedCount) {
  return SignatureBuilder(module).build(result, arguments, fixedCount);
}

Signature Signature::of(ModuleEmitter &module, const FunctionDecl &decl) {
  const FunctionType &type = decl.signature();
  if (type.hasPrototype)
    return of(module, type.result, type.parameters,
              type.isVariadic ? std::optional(type.parameters.size()) : std::nullopt);
  std::vector<QualType> parameters;
  for (const VarDecl *parameter : decl.parameters)
    parameters.push_back(promoted(parameter->type));
  return of(module, type.result, parameters, std::nullopt);
}

void Signature::requirePassable(Diagnostics &diagnostics, SourceRange use) const {
  for (const Passing &passing : parameters)
    if (passing.isInMemory() && !llvm::isUInt<32>(passing.type->size()))
      diagnostics.error("argument-too-large"_id, use,
                        "'{0}' takes 4 GiB or more and cannot be passed by value; pass a pointer",
                        passing.type);
}

bool Signature::usesMemory() const {
  return hasBuffer || result.isInMemory() ||
         llvm::any_of(parameters, [](const Passing &passing) { return passing.isInMemory(); });
}

} // namespace ompc
