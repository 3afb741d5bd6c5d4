// The numbers of the team and the thread whose code a host thread is running. A debugger can read
// them without calling a function.
#pragma once

extern "C" {
/// In a kernel on `vgpu` or `cpu`, and in a `teams` region of the host.
inline thread_local int ompc_team_num = 0;
/// In such a kernel.
inline thread_local int ompc_thread_num = 0;
}
