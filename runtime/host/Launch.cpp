// Most launches are one call into libomptarget. When data needs more care, or someone is watching,
// it is mapped first and the kernel merely finds it there.
#include "host/Launch.h"

#include "host/DataEnvironment.h"
#include "host/LaunchShape.h"
#include "host/PrintLog.h"
#include "host/ReductionLease.h"
#include "host/Report.h"
#include "vgpu/Crash.h"
#include "vgpu/Launch.h"
#include "vgpu/Memory.h"

#include <dlfcn.h>
#include <optional>

namespace ompc {
namespace {

constexpr uint64_t Unmapped = abi::Literal | abi::Private;

/// New storage that nothing is copied into has to be poisoned before the kernel starts.
bool needsPoison(const Device &device, const OffloadArrays &arrays) {
  if (device.kind != Device::Kind::VirtualGpu)
    return false;
  for (uint32_t i = 0; i < arrays.count; ++i) {
    const MapEntry entry = entryOf(arrays, i);
    if (entry.size && !entry.has(Unmapped | abi::Attach | abi::To) && !device.find(entry.begin))
      return true;
  }
  return false;
}

LaunchRequest requestOf(const Construct &construct, const KernelArguments &arguments) {
  const auto orElse = [](uint32_t clause, int (*controlVariable)()) {
    return int32_t(clause) > 0 ? clause : controlVariable();
  };
  LaunchRequest request{construct.place->kernelTraits, arguments.teams[0], arguments.threads[0],
                        arguments.tripCount};
  if (request.kernelTraits & abi::HasTeams) {
    request.teams = orElse(request.teams, omp_get_max_teams);
    request.threads = orElse(request.threads, omp_get_teams_thread_limit);
  }
  for (uint32_t i = 0; i < arguments.count; ++i)
    if (arguments.types[i] & abi::ReductionSlots)
      request.reductionBytesPerTeam = reinterpret_cast<uintptr_t>(arguments.begins[i]);
  return request;
}

/// A kernel may have passed out the address of a `declare target` variable. Such a variable is in
/// an image, which unlike the program's own files has been removed.
bool isInImage(const void *address) {
  Dl_info file;
  return dladdr(address, &file) && std::string_view(file.dli_fname).find("/tmpfile") != size_t(-1);
}

bool isAboutToBeMapped(const char *address, const OffloadArrays &arrays) {
  for (uint32_t i = 0; i < arrays.count; ++i) {
    const MapEntry entry = entryOf(arrays, i);
    if (!entry.has(Unmapped | abi::Attach) && entry.size &&
        address >= std::min(entry.base, entry.begin) && address < entry.end())
      return true;
  }
  return false;
}

/// A pointer that is used without a map clause. libomptarget translates it if it points into mapped
/// data, and else passes it on unchanged.
void resolvePointer(const Construct &construct, const OffloadArrays &arrays, MapEntry &entry,
                    vgpu::Traps &traps) {
  Device &device = construct.device;
  const std::lock_guard lock(device.mutex);
  if (!entry.begin || device.mappingOf(entry.begin) || device.find(entry.begin))
    return;
  if (const Mapping *section = device.mappingFrom(entry.begin)) {
    entry.begin = section->host;
    return;
  }
  // The virtual GPU could read host memory, which a real one cannot.
  const bool mustTrap = device.kind == Device::Kind::VirtualGpu &&
                        entry.has(abi::OnlyDereferenced) &&
                        !(construct.place->kernelTraits & abi::UnifiedMemory);
  if (mustTrap && !isAboutToBeMapped(entry.begin, arrays) && !vgpu::owns(entry.begin) &&
      !device.holdsCopyAt(entry.begin) && !isInImage(entry.begin)) {
    entry.base = entry.begin = traps.add(entry.name);
    entry.type = abi::KernelParameter | abi::Literal;
  }
}

struct Launcher {
  void prepareEntries(bool isMappedAlready);
  void run();

  const Construct &construct;
  void *region;
  KernelArguments arguments;
  LaunchShape shape;
  std::optional<ReductionLease> lease;
  vgpu::Traps traps;
  ArrayBuilder entries;
};

void Launcher::prepareEntries(bool isMappedAlready) {
  entries.reserve(arguments.count);
  for (uint32_t i = 0; i < arguments.count; ++i) {
    MapEntry entry = entryOf(arguments.arrays(), i);
    if (isMappedAlready && !entry.has(abi::KernelParameter))
      continue;
    if (entry.has(abi::ReductionSlots)) {
      lease.emplace(construct.device, shape.teams * reinterpret_cast<uintptr_t>(entry.begin));
      entry.base = entry.begin = static_cast<char *>(lease->address());
    } else if (entry.size == 0 && entry.has(abi::Implicit) && !entry.has(Unmapped)) {
      resolvePointer(construct, arguments.arrays(), entry, traps);
    }
    entry.type &= ~uint64_t(abi::OmpcAdditions);
    if (isMappedAlready && !entry.has(Unmapped))
      entry.type &= abi::KernelParameter | abi::Implicit;
    entries.add(entry);
  }
}

void Launcher::run() {
  const OffloadArrays arrays = entries.arrays();
  arguments = {arguments.version, arrays.count, arrays.bases, arrays.begins,
               arrays.sizes,      arrays.types, arrays.names};
  arguments.teams[0] = shape.teams;
  arguments.threads[0] = shape.threads;

  // libomptarget's host plugin passes no launch shape on, so the virtual GPU is told directly.
  const Device &device = construct.device;
  const vgpu::Announcement announcement(
      {shape.teams, shape.threads, device.kind == Device::Kind::Cpu, &traps});
  if (__real___tgt_target_kernel(construct.place, device.number, int32_t(shape.teams),
                                 int32_t(shape.threads), region, &arguments))
    stop(Place(construct.place).text() + ": error: the kernel could not be launched");
  if (device.kind == Device::Kind::Gpu)
    flushPrintLog(device);
}

} // namespace

void launch(const Construct &construct, void *region, const KernelArguments &arguments) {
  const OffloadArrays arrays = arguments.arrays();
  const LaunchShape shape =
      chooseShape(requestOf(construct, arguments), Capacity::of(construct.device));
  Launcher launcher{construct, region, arguments, shape};
  if (hostObservers().empty() && isSimple(arrays) && !needsPoison(construct.device, arrays)) {
    launcher.prepareEntries(/*isMappedAlready=*/false);
    return launcher.run();
  }

  const MapList list(arrays);
  enterData(construct, list);
  launcher.prepareEntries(/*isMappedAlready=*/true);
  publish(&HostObserver::willLaunch, construct, arrays, shape);
  const Clock::time_point start = Clock::now();
  launcher.run();
  publish(&HostObserver::launched, construct, shape, start);
  exitData(construct, list);
}

} // namespace ompc
