// The instrumentation for --profile. It adds no code to a kernel: it gives each access a place of
// its own in the line table, and gives the host a table of what the source says at each place.
#pragma once

#include "codegen/openmp/OpenMPEmitter.h"

namespace ompc {

std::unique_ptr<Instrumentation> makeProfileSites(OpenMPEmitter &openmp);

} // namespace ompc
