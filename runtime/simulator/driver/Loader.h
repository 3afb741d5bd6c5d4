// Makes a module of PTX text: places its variables, decodes its functions and sizes its kernels.
#pragma once

#include "simulator/machine/Module.h"

namespace ompc::simulator {

/// Throws a Refusal for PTX that is wrong or not simulated, and bad_alloc if memory runs out.
std::unique_ptr<Module> load(std::string_view ptx, Memory &memory);

/// Replaces the estimates of the kernels' registers by the counts that ptxas left in `cubin`.
void takeRegisterCounts(Module &module, const char *cubin);

} // namespace ompc::simulator
