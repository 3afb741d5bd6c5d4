// Lays constant initializers out as an image of the object.
#include "codegen/c/Constants.h"

#include "codegen/c/FunctionEmitter.h"
#include "frontend/ast/Constant.h"

#include <map>

namespace ompc {
namespace {

/// The scalars of one object by their offsets. Whatever lies between them is zero.
class Image {
public:
  Image(ModuleEmitter &module, bool isStatic)
      : module(module), builder(module.builder), isStatic(isStatic) {}

  llvm::Constant *fold(QualType type, const Expr &initializer) {
    return write(0, type, initializer) ? assemble(type) : nullptr;
  }

private:
  struct Piece {
    llvm::Constant *value;
    uint64_t size;
  };

  bool write(uint64_t offset, QualType type, const Expr &initializer);
  bool writeList(uint64_t offset, const InitListExpr &list);
  bool writeBitField(uint64_t offset, const Field &field, const Expr &initializer);
  void writeString(uint64_t offset, QualType type, llvm::StringRef bytes);
  void erase(uint64_t offset, uint64_t size);
  llvm::Constant *scalar(QualType type, const Constant &value);
  llvm::Constant *address(const AddressConstant &value);
  llvm::Constant *assemble(QualType type);

  ModuleEmitter &module;
  llvm::IRBuilder<> &builder;
  bool isStatic;
  std::map<uint64_t, Piece> pieces;
};

bool Image::write(uint64_t offset, QualType type, const Expr &initializer) {
  if (type->isComplete())
    erase(offset, type->size());
  if (const auto *list = dyn_cast<InitListExpr>(&initializer))
    return writeList(offset, *list);
  if (const auto *text = dyn_cast<StringExpr>(&initializer)) {
    writeString(offset, type, text->bytes);
    return true;
  }
  if (type->isAggregate())
    return false;

  std::optional<Constant> value = evaluate(initializer);
  llvm::Constant *folded = value ? scalar(type, *value) : nullptr;
  if (folded)
    pieces[offset] = {folded, type->size()};
  return folded;
}

bool Image::writeList(uint64_t offset, const InitListExpr &list) {
  return llvm::all_of(list.elements, [&](const InitListExpr::Element &element) {
    return element.bitField
               ? writeBitField(offset + element.offset, *element.bitField, *element.value)
               : write(offset + element.offset, element.type, *element.value);
  });
}

bool Image::writeBitField(uint64_t offset, const Field &field, const Expr &initializer) {
  std::optional<llvm::APSInt> value = evaluateInteger(initializer);
  if (!value)
    return false;
  unsigned size = llvm::divideCeil(field.bitOffset + *field.bitWidth, 8);
  llvm::APInt bits(8 * size, 0);
  for (unsigned i = 0; i < size; ++i)
    if (auto old = pieces.find(offset + i); old != pieces.end() && old->second.size == 1)
      bits.insertBits(old->second.value->getUniqueInteger(), 8 * i);
  bits.insertBits(value->extOrTrunc(*field.bitWidth), field.bitOffset);

  erase(offset, size);
  for (unsigned i = 0; i < size; ++i)
    pieces[offset + i] = {builder.getInt(bits.extractBits(8, 8 * i)), 1};
  return true;
}

/// Character by character, since a later designator may replace any one.
void Image::writeString(uint64_t offset, QualType type, llvm::StringRef bytes) {
  if (type->isComplete())
    bytes = bytes.take_front(type->size());
  uint64_t width = type->element()->size();
  for (uint64_t i = 0; i < bytes.size(); i += width) {
    llvm::APInt character(8 * width, 0);
    llvm::LoadIntFromMemory(character, bytes.bytes_begin() + i, width);
    pieces[offset + i] = {builder.getInt(character), width};
  }
}

void Image::erase(uint64_t offset, uint64_t size) {
  auto first = pieces.lower_bound(offset);
  if (first != pieces.begin())
    if (auto before = std::prev(first); before->first + before->second.size > offset)
      first = before;
  pieces.erase(first, pieces.lower_bound(offset + size));
}

llvm::Constant *Image::scalar(QualType type, const Constant &value) {
  llvm::LLVMContext &context = builder.getContext();
  llvm::Type *lowered = module.memoryType(type);
  if (const auto *real = std::get_if<llvm::APFloat>(&value))
    return llvm::ConstantFP::get(context, *real);
  if (const auto *complex = std::get_if<ComplexConstant>(&value))
    return llvm::ConstantStruct::getAnon({llvm::ConstantFP::get(context, complex->real),
                                          llvm::ConstantFP::get(context, complex->imaginary)});
  if (const auto *integer = std::get_if<llvm::APSInt>(&value)) {
    llvm::Constant *bits = builder.getInt(integer->extOrTrunc(8 * type->size()));
    return type->isPointer() ? llvm::ConstantExpr::getIntToPtr(bits, lowered) : bits;
  }
  llvm::Constant *pointer = address(std::get<AddressConstant>(value));
  return pointer ? llvm::ConstantExpr::getPointerCast(pointer, lowered) : nullptr;
}

llvm::Constant *Image::address(const AddressConstant &value) {
  llvm::Constant *offset = builder.getInt64(value.offset), *base;
  if (std::holds_alternative<std::monostate>(value.base))
    return llvm::ConstantExpr::getIntToPtr(offset, builder.getPtrTy());
  if (const auto *text = std::get_if<const StringExpr *>(&value.base))
    base = module.stringLiteral(**text);
  else if (!isStatic)
    return nullptr;
  else if (const auto *decl = std::get_if<const SymbolDecl *>(&value.base))
    base = module.genericPointer(module.symbol(**decl));
  else
    base = module.currentFunction->jumps.addressOf(*std::get<const LabelStmt *>(value.base));
  return llvm::ConstantExpr::getGetElementPtr(builder.getInt8Ty(), base, offset);
}

/// A packed struct of the pieces and the gaps, in which neighbours of one type make an array.
llvm::Constant *Image::assemble(QualType type) {
  if (llvm::all_of(pieces, [](const auto &piece) { return piece.second.value->isNullValue(); }) &&
      (pieces.empty() || pieces.rbegin()->first < type->size()))
    return llvm::Constant::getNullValue(module.memoryType(type));

  std::vector<llvm::Constant *> members, run;
  uint64_t end = 0;
  auto endRun = [&](uint64_t next) {
    if (run.size() == 1 && !type->isArray())
      members.push_back(run.front());
    else if (!run.empty())
      members.push_back(
          llvm::ConstantArray::get(llvm::ArrayType::get(run.front()->getType(), run.size()), run));
    run.clear();
    if (next > end)
      members.push_back(
          llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt8Ty(), next - end)));
  };
  for (const auto &[offset, piece] : pieces) {
    if (offset != end || (!run.empty() && run.back()->getType() != piece.value->getType()))
      endRun(offset);
    run.push_back(piece.value);
    end = offset + piece.size;
  }
  endRun(type->size());
  return members.size() == 1 ? members.front()
                             : llvm::ConstantStruct::getAnon(members, /*Packed=*/true);
}

} // namespace

llvm::Constant *foldStaticInitializer(ModuleEmitter &module, const VarDecl &variable) {
  if (!variable.initializer)
    return llvm::Constant::getNullValue(module.memoryType(variable.type));
  llvm::Constant *value = Image(module, true).fold(variable.type, *variable.initializer);
  if (!value)
    llvm::report_fatal_error("the initializer of '" + variable.name + "' is not constant");
  return value;
}

llvm::Constant *foldLocalInitializer(ModuleEmitter &module, QualType type,
                                     const Expr &initializer) {
  return Image(module, false).fold(type, initializer);
}

} // namespace ompc
