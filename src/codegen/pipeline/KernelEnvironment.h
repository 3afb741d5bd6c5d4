// Reads a kernel's environment in the IR, before or after OpenMPOpt has rewritten it.
#pragma once

#include "abi/Kernel.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace ompc {

inline llvm::GlobalVariable *environmentOf(llvm::Function &kernel) {
  return kernel.getParent()->getNamedGlobal((kernel.getName() + "_kernel_environment").str());
}

inline abi::Configuration configurationOf(llvm::Function &kernel) {
  const llvm::Constant *fields = environmentOf(kernel)->getInitializer()->getAggregateElement(0U);
  const auto field = [&](unsigned index) {
    return int32_t(
        llvm::cast<llvm::ConstantInt>(fields->getAggregateElement(index))->getSExtValue());
  };
  return {uint8_t(field(0)), uint8_t(field(1)), abi::ExecutionMode(field(2)),
          field(3),          field(4),          field(5),
          field(6),          field(7),          field(8)};
}

inline bool isFlatKernel(llvm::Function &kernel) {
  const llvm::Value *ident = environmentOf(kernel)->getInitializer()->getAggregateElement(1);
  const llvm::Constant *fields =
      llvm::cast<llvm::GlobalVariable>(ident->stripPointerCasts())->getInitializer();
  return fields->getAggregateElement(2)->getUniqueInteger().getZExtValue() & abi::Flat;
}

inline bool isGenericKernel(llvm::Function &function) {
  return function.hasKernelCallingConv() && configurationOf(function).executionMode == abi::Generic;
}

} // namespace ompc
