// The warnings of -Wall about mappings and sharing that are plainly wrong. What takes a run to see
// is left to -fsanitize=offload.
#pragma once

namespace ompc {

class Plans;

void warnOfMistakes(const Plans &plans);

} // namespace ompc
