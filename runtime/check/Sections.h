// Checks the list items of a directive before the host runtime acts on them.
#pragma once

#include "host/Events.h"

namespace ompc::check {

/// The item must lie within its object on the host.
void checkAgainstObject(const Construct &construct, const MapEntry &item);
/// It must lie within one mapping, or else touch none (OpenMP 5.2, 5.8.3). Says whether it does.
bool checkAgainstMappings(const Construct &construct, const MapEntry &item);

} // namespace ompc::check
