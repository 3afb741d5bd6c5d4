// Puts the user's names into OpenMPOpt's remarks, which speak only of "a value" or "a variable".
#pragma once

#include <llvm/IR/Module.h>

namespace ompc {

/// While it lives, it stands between the module's passes and the context's diagnostic handler.
class NamedRemarks {
public:
  explicit NamedRemarks(llvm::Module &module);
  NamedRemarks(const NamedRemarks &) = delete;
  ~NamedRemarks();

private:
  llvm::LLVMContext &context;
};

} // namespace ompc
