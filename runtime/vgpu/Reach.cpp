// Tells the addresses that a real GPU could reach from those of the host's own memory.
#include "abi/VirtualGpu.h"
#include "vgpu/Crash.h"
#include "vgpu/Memory.h"
#include "vgpu/Team.h"

#include <link.h>
#include <span>
#include <sys/mman.h>

namespace ompc::vgpu {
namespace {

bool holds(std::string_view range, const void *address) {
  return size_t(static_cast<const char *>(address) - range.data()) < range.size();
}

/// A team's shared memory is thread-local. This gives the thread's block of it around `address`.
std::string_view threadLocalAround(const void *address) {
  struct Search {
    const void *address;
    std::string_view found;
  } search{address};
  const auto visit = [](dl_phdr_info *file, size_t, void *data) {
    auto &search = *static_cast<Search *>(data);
    const auto *start = static_cast<const char *>(file->dlpi_tls_data);
    for (const Elf64_Phdr &header : std::span(file->dlpi_phdr, file->dlpi_phnum))
      if (header.p_type == PT_TLS && start && holds({start, header.p_memsz}, search.address))
        search.found = {start, header.p_memsz};
    return int(!search.found.empty());
  };
  dl_iterate_phdr(visit, &search);
  return search.found;
}

bool existsOnHost(const void *address) {
  return msync(reinterpret_cast<void *>(uintptr_t(address) & -4096), 1, MS_ASYNC) == 0;
}

} // namespace

extern "C" void __ompc_vgpu_reach(const void *address) {
  // Most accesses fall where one of the last few did.
  static thread_local std::string_view recent[8];
  static thread_local unsigned next;
  for (const std::string_view range : recent)
    if (holds(range, address))
      return;
  const Team &team = *Team::current;
  if (!address || team.isOnOwnStack(address) ||
      team.launch->kernel.environment->ident->kernelTraits & abi::UnifiedMemory)
    return;
  std::string_view range = ownedAround(address);
  if (range.empty())
    range = threadLocalAround(address);
  if (!range.empty())
    recent[next++ % std::size(recent)] = range;
  else if (!team.isOnAnyStack(address) && existsOnHost(address)) // Any other faults by itself.
    crash("reached memory of the host that is not mapped, through a pointer that it loaded or was "
          "given; map what the pointer points to");
}

} // namespace ompc::vgpu
