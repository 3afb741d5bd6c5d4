// Maps, unmaps and updates data. libomptarget does the work, one group at a time, so that each
// step can be seen.
#pragma once

#include "host/Events.h"

namespace ompc {

void enterData(const Construct &construct, const MapList &list);
void exitData(const Construct &construct, const MapList &list);
void updateData(const Construct &construct, const MapList &list);

} // namespace ompc
