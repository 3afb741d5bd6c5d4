// The reductions that -fopenmp-reproducible-reductions applies to.
#pragma once

#include "codegen/openmp/data/Reductions.h"

namespace ompc {

std::unique_ptr<Reducer> makeReproducibleSums();

} // namespace ompc
