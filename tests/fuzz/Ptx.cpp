// Feeds the simulator's reader and decoder. Any text must give a module or a refusal.
#include "simulator/driver/Loader.h"

using namespace ompc::simulator;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static Memory memory(1 << 20);
  try {
    load({data, size}, memory);
  } catch (const Refusal &refusal) {
    if (refusal.line == 0 || refusal.reason.empty())
      std::abort();
  } catch (const std::bad_alloc &) { // The module's variables do not fit into the device.
  }
  return 0;
}
