// --doctor: which devices and tools are usable here, and how to get the missing ones.
#pragma once

#include "driver/Options.h"

namespace ompc {

std::string examineMachine(const Options &options);

} // namespace ompc
