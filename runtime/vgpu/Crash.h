// Turns a fault in a kernel into a message that names the kernel, and the pointer if it can.
#pragma once

#include <string>
#include <vector>

namespace ompc::vgpu {

/// Addresses that always fault, given to a kernel in place of pointers that were never mapped.
class Traps {
public:
  /// `name` is the map entry's.
  char *add(const char *name);
  const char *nameAt(const void *address) const;

private:
  std::vector<const char *> names;
};

/// Ends the program, for the running kernel has done `deed`.
[[noreturn]] void crash(const std::string &deed);

/// Each host thread calls this before it runs a team.
void watchForCrashes();

/// Lets a debugger take over, with the kernel's frames in place. Without one it does nothing.
void stopInDebugger();

} // namespace ompc::vgpu
