// Maps, unmaps and updates data, by the rules of OpenMP 5.2, sections 5.8.3 and 5.9. Each call is
// one transaction on the device's table, for which the caller holds the device's mutex.
#pragma once

#include "host/Events.h"

namespace ompc {

void enterData(const Construct &construct, MapList &list);
void exitData(const Construct &construct, MapList &list);
void updateData(const Construct &construct, MapList &list);

} // namespace ompc
