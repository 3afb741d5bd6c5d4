// Copies each kernel whose pointers the launcher will test. In the copy, they are distinct:
//
//   define @k(ptr "ompc-distinct-if-tested" %a, ...)   ->   define @k(ptr %a, ...)
//                                                           define @k_distinct(ptr noalias %a, ...)
#include "codegen/pipeline/Passes.h"

#include "abi/Program.h"
#include "codegen/pipeline/KernelEnvironment.h"

#include <llvm/Transforms/Utils/Cloning.h>

namespace ompc {

static bool isTested(const llvm::Argument &argument) {
  return argument.getParent()->hasParamAttribute(argument.getArgNo(), DistinctIfTested);
}

static void addVersion(llvm::Function &kernel) {
  llvm::GlobalVariable *original = environmentOf(kernel);
  const std::string name = kernel.getName().str() + abi::DistinctSuffix;
  auto *environment = new llvm::GlobalVariable(
      *kernel.getParent(), original->getValueType(), /*isConstant=*/true, original->getLinkage(),
      original->getInitializer(), name + "_kernel_environment", nullptr,
      llvm::GlobalValue::NotThreadLocal, original->getAddressSpace());
  environment->copyAttributesFrom(original);

  llvm::ValueToValueMapTy copies;
  copies[original] = environment;
  llvm::Function *version = llvm::CloneFunction(&kernel, copies);
  version->setName(name);
  for (llvm::Argument &argument : version->args())
    if (isTested(argument))
      argument.addAttr(llvm::Attribute::NoAlias);
}

void addDistinctVersions(llvm::Module &module) {
  const Reach reach(module);
  for (llvm::Function *kernel : reach.kernels)
    if (llvm::any_of(kernel->args(), isTested))
      addVersion(*kernel);
}

} // namespace ompc
