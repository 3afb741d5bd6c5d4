// The linker that makes AMD's code objects. It gets only machine code, so LLVM's back ends, which
// would triple its size, are left out.
#include <lld/Common/Driver.h>
#include <llvm/Support/raw_ostream.h>

#define LEAVE_OUT(target, part)                                                                    \
  extern "C" void LLVMInitialize##target##part() {}
#define LLVM_TARGET(target)                                                                        \
  LEAVE_OUT(target, TargetInfo)                                                                    \
  LEAVE_OUT(target, Target)                                                                        \
  LEAVE_OUT(target, TargetMC) LEAVE_OUT(target, AsmPrinter) LEAVE_OUT(target, AsmParser)
#include <llvm/Config/Targets.def>

LLD_HAS_DRIVER(elf)

int main(int count, char **words) {
  return lld::lldMain({words, words + count}, llvm::outs(), llvm::errs(),
                      {{lld::Gnu, lld::elf::link}})
      .retCode;
}
