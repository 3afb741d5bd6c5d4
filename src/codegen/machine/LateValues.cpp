// An object file spells out every byte of a variable that is not all zeros. So a large one that is
// mostly zeros starts as zeros, and gets the rest when it is loaded:
//
//   @table = global { 7, 0, 0, 0, ... }   ->   @table = global zeroinitializer
//                                              at the start: store i32 7, ptr @table
#include "codegen/machine/Adaptations.h"

#include "abi/Program.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {

using llvm::Constant, llvm::GlobalVariable;

/// The members of its initial value that are not zeros, by their offsets.
static std::vector<std::pair<uint64_t, Constant *>> piecesOf(GlobalVariable &variable) {
  auto *whole = dyn_cast<llvm::ConstantStruct>(variable.getInitializer());
  if (!whole)
    return {{0, variable.getInitializer()}};
  const llvm::StructLayout *layout = variable.getDataLayout().getStructLayout(whole->getType());
  std::vector<std::pair<uint64_t, Constant *>> pieces;
  for (const llvm::Use &member : whole->operands())
    if (!cast<Constant>(member)->isNullValue())
      pieces.emplace_back(layout->getElementOffset(member.getOperandNo()), cast<Constant>(member));
  return pieces;
}

static uint64_t bytesOf(const llvm::Module &module, const Constant &value) {
  return module.getDataLayout().getTypeAllocSize(value.getType());
}

static bool isSparse(GlobalVariable &variable) {
  constexpr uint64_t FewestZeros = 16 << 20;
  if (!variable.hasDefinitiveInitializer() || variable.isThreadLocal() || variable.hasSection() ||
      !isa<llvm::ConstantStruct>(variable.getInitializer()))
    return false;
  uint64_t zeros = bytesOf(*variable.getParent(), *variable.getInitializer());
  for (const auto &[offset, piece] : piecesOf(variable))
    zeros -= bytesOf(*variable.getParent(), *piece);
  return zeros >= FewestZeros;
}

/// Each record is an abi::LateValue.
static void copyAtStart(llvm::Module &module, llvm::ArrayRef<Constant *> records) {
  llvm::IRBuilder<> builder(module.getContext());
  auto *start =
      llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                             llvm::GlobalValue::InternalLinkage, "set_late_values", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "entry", start));
  for (Constant *record : records)
    builder.CreateMemCpy(record->getOperand(0), {}, record->getOperand(1), {},
                         record->getOperand(2));
  builder.CreateRetVoid();
  llvm::appendToGlobalCtors(module, start, /*Priority=*/0);
}

void deferInitialValues(llvm::Module &module, llvm::SetVector<GlobalVariable *> variables) {
  llvm::IRBuilder<> builder(module.getContext());
  for (GlobalVariable &variable : module.globals())
    if (isSparse(variable))
      variables.insert(&variable);
  const auto define = [&](Constant *value, const llvm::Twine &name) {
    auto *variable = new GlobalVariable(
        module, value->getType(), false, llvm::GlobalValue::InternalLinkage, value, name, nullptr,
        llvm::GlobalValue::NotThreadLocal, module.getDataLayout().getDefaultGlobalsAddressSpace());
    variable->setAlignment(llvm::Align(8));
    return variable;
  };
  const auto generic = [&](Constant *address) {
    return llvm::ConstantExpr::getPointerCast(address, builder.getPtrTy());
  };

  llvm::SmallVector<Constant *> records;
  for (GlobalVariable *variable : variables) {
    for (const auto &[offset, piece] : piecesOf(*variable))
      records.push_back(llvm::ConstantStruct::getAnon(
          {llvm::ConstantExpr::getGetElementPtr(builder.getInt8Ty(), generic(variable),
                                                builder.getInt64(offset)),
           generic(define(piece, variable->getName() + "_value")),
           builder.getInt64(bytesOf(module, *piece))}));
    variable->setInitializer(Constant::getNullValue(variable->getValueType()));
    variable->setConstant(false);
    variable->setExternallyInitialized(true);
  }
  if (records.empty())
    return;
  if (module.getTargetTriple().isX86())
    return copyAtStart(module, records);
  records.push_back(Constant::getNullValue(records.front()->getType()));
  GlobalVariable *list = define(llvm::ConstantStruct::getAnon(records), abi::LateValues);
  list->setLinkage(llvm::GlobalValue::ExternalLinkage);
  list->setVisibility(llvm::GlobalValue::ProtectedVisibility);
}

} // namespace ompc
