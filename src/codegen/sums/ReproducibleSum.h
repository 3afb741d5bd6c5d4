// The reductions that -fopenmp-reproducible-reductions applies to.
#pragma once

#include "codegen/openmp/Reductions.h"

namespace ompc {

std::unique_ptr<Reducer> makeReproducibleSums();

} // namespace ompc
