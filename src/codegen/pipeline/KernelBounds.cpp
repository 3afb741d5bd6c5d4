// Takes back what OpenMPIRBuilder claims of a kernel, where LLVM would rely on it and some launch
// belies it. These claims stay, for they hold of every launch:
//
//   nvvm.maxntid, amdgpu-flat-work-group-size    the launcher asks the driver for this limit
//   uniform-work-group-size                      a grid is always a whole number of teams
#include "codegen/pipeline/Passes.h"

namespace ompc {

void dropFalseClaims(llvm::Module &module) {
  for (llvm::Function &kernel : module) {
    if (!kernel.hasKernelCallingConv())
      continue;
    // The builder writes the least number of teams into these, which LLVM reads as the most.
    kernel.removeFnAttr("amdgpu-max-num-workgroups");
    kernel.removeFnAttr("omp_target_num_teams");
    // OpenMPOpt reads this limit as the exact number.
    kernel.removeFnAttr("omp_target_thread_limit");
    // In C, `for (;;);` does not end.
    kernel.removeFnAttr(llvm::Attribute::MustProgress);
  }
}

} // namespace ompc
