// An explanation as text for a terminal.
#pragma once

#include "explain/Explanation.h"

namespace ompc::explain {

std::string asText(const Explanation &explanation, const SourceManager &sources);

} // namespace ompc::explain
