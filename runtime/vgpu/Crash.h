// Turns a fault in a kernel into a message that names the kernel, and the pointer if it can.
#pragma once

#include <string>

namespace ompc::vgpu {

/// Ends the program, for the running kernel has done `deed`.
[[noreturn]] void crash(const std::string &deed);

/// Each host thread calls this before it runs a team.
void watchForCrashes();

/// Lets a debugger take over, with the kernel's frames in place. Without one it does nothing.
void stopInDebugger();

} // namespace ompc::vgpu
