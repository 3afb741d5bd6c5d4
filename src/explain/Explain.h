// Puts a file's region plans into words, with what the optimiser then did to its kernels.
#pragma once

#include "explain/Explanation.h"
#include "explain/KernelOutcomes.h"

namespace ompc {
struct CodegenOptions;
struct Target;
class Plans;
} // namespace ompc

namespace ompc::explain {

Explanation explain(const Plans &plans, const Target &device, const CodegenOptions &options,
                    const KernelOutcomes &outcomes);

} // namespace ompc::explain
