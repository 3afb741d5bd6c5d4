// --doctor: which devices and tools are usable here, and how to get the missing ones.
#pragma once

#include "driver/options/Options.h"

namespace ompc {

std::string examineMachine(const Options &options);

} // namespace ompc
