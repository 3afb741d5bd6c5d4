// The handler for faults. Those outside kernels go back to whoever handled them before.
#include "vgpu/Crash.h"

#include "abi/VirtualGpu.h"
#include "support/Format.h"
#include "support/Report.h"
#include "vgpu/Memory.h"
#include "vgpu/Team.h"

#include <csignal>
#include <link.h>
#include <memory>
#include <mutex>
#include <span>
#include <sys/mman.h>

namespace ompc::vgpu {
namespace {

/// In the kernel's half of the address space, with room around each trap for any index.
constexpr uintptr_t FirstTrap = 0xFFFF'9000'0000'0000, TrapSpacing = 1ULL << 36;

struct sigaction earlierHandlers[NSIG];

std::string describe(const Team &team, int signal, const void *address) {
  if (signal == SIGFPE)
    return "divided an integer by zero";
  if (signal == SIGILL)
    return "hit a trap or an instruction that this processor lacks";
  if (team.overflowsAt(address))
    return "ran out of stack; a thread has " + (Stack::Size >> 20
                                                    ? std::to_string(Stack::Size >> 20) + " MiB"
                                                    : std::to_string(Stack::Size >> 10) + " KiB");
  if (const char *entry = team.launch->grid.traps->nameAt(address)) {
    const std::string name(Place::ofEntry(entry).name);
    return "dereferenced '" + name + "', which points to memory that was never mapped; add map(" +
           name + "[0:length]) to the construct";
  }
  if (!ownedAround(address).empty())
    return "ran past the end of the device's memory; a mapped section may be too short";
  return "crashed on a bad address";
}

[[noreturn]] void crash(const std::string &deed) {
  const Team &team = *Team::current;
  const std::string kernel = Place(team.launch->kernel.environment->ident).text();
  stop(format("{}: error: this kernel {}\n{}: note: in team {}, thread {}; compile with "
              "-fsanitize=offload to find the access",
              kernel, deed, kernel, team.number, team.thread));
}

/// Whether `address` is in the shared memory of this host thread's team, which is thread-local.
bool isTeamShared(const void *address, std::string_view &segment) {
  segment = {static_cast<const char *>(address), 0};
  return dl_iterate_phdr(
      [](dl_phdr_info *file, size_t, void *data) {
        auto &sought = *static_cast<std::string_view *>(data);
        const auto *start = static_cast<const char *>(file->dlpi_tls_data);
        for (const Elf64_Phdr &header : std::span(file->dlpi_phdr, file->dlpi_phnum))
          if (header.p_type == PT_TLS && start && size_t(sought.data() - start) < header.p_memsz) {
            sought = {start, header.p_memsz};
            return 1;
          }
        return 0;
      },
      &segment);
}

void *pageOf(const void *address) { return reinterpret_cast<void *>(uintptr_t(address) & -4096); }

void onFault(int signal, siginfo_t *fault, void *) {
  const Team *team = Team::current;
  if (!team) {
    sigaction(signal, &earlierHandlers[signal], nullptr);
    if (fault->si_code <= 0) // it was sent, so returning would not bring it back
      raise(signal);
    return;
  }
  crash(describe(*team, signal, fault->si_addr));
}

void installHandlers() {
  struct sigaction handler = {};
  handler.sa_sigaction = onFault;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL})
    sigaction(signal, &handler, &earlierHandlers[signal]);
}

/// A thread whose stack has overflowed needs another to say so.
class SignalStack {
public:
  SignalStack() {
    const stack_t stack = {memory.get(), 0, Size};
    sigaltstack(&stack, &earlier);
  }
  ~SignalStack() { sigaltstack(&earlier, nullptr); }

private:
  static constexpr size_t Size = 64 << 10;
  const std::unique_ptr<char[]> memory = std::make_unique_for_overwrite<char[]>(Size);
  stack_t earlier;
};

} // namespace

char *Traps::add(const char *name) {
  names.push_back(name);
  return reinterpret_cast<char *>(FirstTrap + names.size() * TrapSpacing - TrapSpacing / 2);
}

const char *Traps::nameAt(const void *address) const {
  const uintptr_t index = (reinterpret_cast<uintptr_t>(address) - FirstTrap) / TrapSpacing;
  return index < names.size() ? names[index] : nullptr;
}

extern "C" void __ompc_vgpu_reach(const void *address) {
  // Most accesses fall where one of the last few did.
  static thread_local std::string_view recent[8];
  static thread_local unsigned next;
  for (const std::string_view range : recent)
    if (size_t(static_cast<const char *>(address) - range.data()) < range.size())
      return;
  const Team &team = *Team::current;
  if (!address || team.isOnOwnStack(address) ||
      team.launch->kernel.environment->ident->kernelTraits & abi::UnifiedMemory)
    return;
  std::string_view range = ownedAround(address);
  if (!range.empty() || isTeamShared(address, range))
    recent[next++ % std::size(recent)] = range;
  // An address that the host does not have either faults by itself.
  else if (!team.isOnAnyStack(address) && msync(pageOf(address), 1, MS_ASYNC) == 0)
    crash("reached memory of the host that is not mapped, through a pointer that it loaded or was "
          "given; map what the pointer points to");
}

void watchForCrashes() {
  static std::once_flag installed;
  std::call_once(installed, installHandlers);
  static thread_local const SignalStack stack;
}

} // namespace ompc::vgpu
