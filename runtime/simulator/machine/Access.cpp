// Turns the addresses of a warp's lanes into the simulator's memory, or stops at the wrong one.
#include "simulator/machine/Access.h"

#include "simulator/machine/Block.h"
#include "support/Format.h"

namespace ompc::simulator {
namespace {

std::byte *onHost(Core &core, Address address, bool writing) {
  auto *byte = reinterpret_cast<std::byte *>(address);
  std::vector<std::span<std::byte>> &known = core.hostMemory[writing];
  for (std::span<std::byte> bytes : known)
    if (address - Address(bytes.data()) < bytes.size())
      return byte;
  std::span<std::byte> bytes = core.launch.memory().reachableOnHost(address, writing);
  if (bytes.empty())
    return nullptr;
  known.push_back(bytes);
  return byte;
}

std::byte *find(Warp &warp, unsigned lane, Address address, Use use) {
  uint64_t offset = address - startOf(windowOf(address));
  switch (windowOf(address)) {
  case Window::Global:
    return warp.launch.memory().atGlobal(address);
  case Window::Shared:
    offset = address - startOf(Space::Shared, warp, lane);
    return offset < warp.launch.kernel.sharedBytes + warp.launch.dynamicSharedBytes
               ? &warp.block.shared[offset]
               : nullptr;
  case Window::Local:
    offset = address - startOf(Space::Local, warp, lane);
    return use != Use::Atomic && offset >= Stacks::bottom && offset < warp.stacks.top[lane]
               ? warp.stacks.at(lane, offset)
               : nullptr;
  case Window::Parameter:
    return use == Use::Read && offset < warp.launch.kernel.parameterOffsets.back()
               ? const_cast<std::byte *>(&warp.launch.parameters[offset])
               : nullptr;
  case Window::Host:
    return onHost(warp.block.core, address, use != Use::Read);
  default:
    return nullptr;
  }
}

/// Most often all lanes access one allocation, or shared memory, or their own stacks, and rightly.
/// Then one test, with no branches, serves them all.
bool reachTogether(Warp &warp, const Row &addresses, Mask lanes, unsigned bytes, Places &places) {
  uint64_t outside = 0, lowBits = 0;
  auto check = [&](unsigned lane, Address start, std::byte *memory, uint64_t size) {
    const uint64_t offset = addresses[lane] - start;
    outside |= offset | (size - 1 - offset);
    lowBits |= offset;
    places[lane] = reinterpret_cast<std::byte *>(uintptr_t(memory) + offset);
  };
  auto checkAll = [&](Address start, std::byte *memory, uint64_t size) {
    forEachLane(lanes, [&](unsigned lane) { check(lane, start, memory, size); });
  };
  const Address first = addresses[*Lanes(lanes)];
  if (windowOf(first) == Window::Global) {
    const std::span<std::byte> memory = warp.launch.memory().globalAllocation(first);
    checkAll(first >> allocationShift << allocationShift, memory.data(), memory.size());
  } else if (windowOf(first) == Window::Local) {
    const Address start = startOf(Space::Local, warp, 0);
    const Stacks::View stacks = warp.stacks.view();
    forEachLane(lanes, [&](unsigned lane) {
      check(lane, start + lane * nextOwner, stacks.at(lane, 0), warp.stacks.top[lane]);
    });
  } else if (windowOf(first) == Window::Parameter) {
    checkAll(startOf(Window::Parameter), const_cast<std::byte *>(warp.launch.parameters.data()),
             warp.launch.kernel.parameterOffsets.back());
  } else {
    checkAll(startOf(Space::Shared, warp, 0), warp.block.shared.data(),
             warp.launch.kernel.sharedBytes + warp.launch.dynamicSharedBytes);
  }
  return int64_t(outside) >= 0 && (lowBits & (bytes - 1)) == 0;
}

[[noreturn]] void refuse(Warp &warp, unsigned lane, Address address, unsigned bytes, Use use) {
  auto stop = [&](std::string where, cuda::Result result = cuda::Result::IllegalAddress) {
    const char *verb = use == Use::Read ? "reads" : use == Use::Write ? "writes" : "updates";
    warp.fault(result, lane,
               format("a thread {} {} byte{} {}", verb, bytes, bytes == 1 ? "" : "s", where));
  };
  if (find(warp, lane, address, use))
    stop(format("at an address that is not a multiple of {}", bytes),
         cuda::Result::MisalignedAddress);
  auto offsetIn = [&](Space space) { return int64_t(address - startOf(space, warp, lane)); };
  auto isOwn = [&](Space space) { return offsetIn(space) == int32_t(offsetIn(space)); };
  if (isOwn(Space::Shared))
    stop(format("at offset {} of its block's shared memory, which has {} bytes",
                offsetIn(Space::Shared),
                warp.launch.kernel.sharedBytes + warp.launch.dynamicSharedBytes));
  if (isOwn(Space::Local) && use == Use::Atomic)
    stop("of its own stack, where there are no atomics", cuda::Result::InvalidAddressSpace);
  if (isOwn(Space::Local))
    stop("of its stack, outside the part that is in use");
  if (isOwn(Space::Parameter))
    stop("outside the kernel's parameters, which are constant");
  if (windowOf(address) == Window::Shared)
    stop("of another block's shared memory");
  if (windowOf(address) == Window::Local)
    stop("of another thread's stack");
  stop(warp.launch.memory().describe(address));
  std::abort();
}

} // namespace

Address startOf(Space space, const Warp &warp, unsigned lane) {
  switch (space) {
  case Space::Shared:
    return startOf(Window::Shared, warp.block.number);
  case Space::Local:
    return startOf(Window::Local, warp.block.number * maxThreadsPerBlock + warp.firstThread + lane);
  case Space::Parameter:
    return startOf(Window::Parameter);
  default:
    return 0;
  }
}

std::byte *reach(Warp &warp, unsigned lane, Address address, unsigned bytes, Use use) {
  std::byte *place = find(warp, lane, address, use);
  // For an atomic on part of a word, compilers read the rest of it, which may lie past the end.
  if (!place && use == Use::Read && (place = find(warp, lane, address & ~3, use)))
    place += address % 4;
  if (!place || address & (bytes - 1))
    refuse(warp, lane, address, bytes, use);
  return place;
}

void reach(Warp &warp, const Instruction &instruction, Mask lanes, Use use, Places &places) {
  const Row &bases = warp.in(instruction.inputs[0]);
  const Space space = instruction.space;
  const bool isWindow = startOf(space, warp, 0) != 0;
  Row addresses;
  const Address start = startOf(space, warp, 0), step = space == Space::Local ? nextOwner : 0;
  const uint64_t offset = instruction.immediate;
  if (isWindow)
    forEachLane(lanes, [&](unsigned lane) {
      addresses[lane] = start + lane * step + int32_t(bases[lane] + offset);
    });
  else
    forEachLane(lanes, [&](unsigned lane) { addresses[lane] = bases[lane] + offset; });

  // If they are together, the first lane stands for all in what is left to check.
  bool isOnStack = true;
  const bool together = reachTogether(warp, addresses, lanes, instruction.bytes, places);
  for (unsigned lane : Lanes(together ? lanes & -lanes : lanes)) {
    if (!isWindow && space != Space::Generic && windowOf(addresses[lane]) >= Window::Shared &&
        windowOf(addresses[lane]) <= Window::Local)
      warp.fault(cuda::Result::IllegalAddress, lane,
                 "a thread uses an address of shared or local memory as a global one");
    places[lane] = reach(warp, lane, addresses[lane], instruction.bytes, use);
    isOnStack &= windowOf(addresses[lane]) == Window::Local;
    if (windowOf(addresses[lane]) == Window::Host) // The host may change it at any time.
      warp.block.core.watch.noteProgress();
  }
  if (use == Use::Write && !isOnStack)
    warp.wrote();
  if (Observer *observer = warp.block.core.observer.get())
    observer->accessing(warp, instruction, lanes, addresses, use);
}

} // namespace ompc::simulator
