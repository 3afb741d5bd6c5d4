// Listens to the host runtime, and keeps a block for all that a device holds. The checker starts
// and ends here.
#include "check/Blocks.h"
#include "check/Copies.h"
#include "check/Findings.h"
#include "check/HostObjects.h"
#include "check/Lock.h"
#include "check/Sections.h"
#include "check/Teams.h"
#include "support/Report.h"

#include <utility>

namespace ompc::check {
namespace {

/// The map types of the group that this thread is mapping.
thread_local uint64_t groupType;
thread_local const abi::Ident *lastKernel;

Range rangeOf(const MapEntry &entry) { return {entry.begin, uint64_t(entry.size)}; }

/// A copy conflicts with what an unfinished task does to the device's side.
void checkAgainstTasks(const Construct &construct, const BlockPointer &block, const MapEntry &item,
                       Direction direction) {
  const std::optional<Time> oldest = the<TargetTasks>().oldestConcurrent();
  if (!oldest || !block->histories)
    return;
  for (const uint64_t granule : block->onHost(rangeOf(item))) {
    const History &history = block->history(granule);
    const Stamp access =
        direction == Direction::FromDevice ? history.lastWrite() : history.latest();
    const Turn *turn = access.time() >= *oldest ? the<Timeline>().at(access.time()) : nullptr;
    if (!turn || access.isAtomic() || !TargetTasks::isConcurrent(turn->task.get()) ||
        turn->task->phase)
      continue;
    if (direction == Direction::FromDevice)
      the<TargetTasks>().addTransfer(turn->task, block, rangeOf(item), direction, item.name);
    if (!isFirst(Bug::Race, construct.place))
      return;
    Report report(Bug::Race, construct.place,
                  "this copies " + quoted(Place::ofEntry(item.name).name) +
                      " while an unfinished 'nowait' construct may be using it on the device");
    if (const abi::Site *site = access.site())
      report.note(*site, turn->describe(access.thread()) +
                             (access.writes() ? " writes " : " reads ") + quoted(site->name) +
                             " here");
    report.note(turn->task->directive, "nothing has waited for this construct");
    return report.advise("put '#pragma omp taskwait' before the copy, or use depend clauses");
  }
}

/// A mapping that has outlived its memory may only be released.
void checkNotFreed(const Construct &construct, const MapEntry &item) {
  const Mapping *mapping = construct.device.overlapping(item.begin, item.size);
  const BlockPointer block = mapping ? the<Blocks>().at(mapping->device) : nullptr;
  if (!block || !block->origin.hostFreedAt)
    return;
  reportFreedWhileMapped(construct.place, item.name, block->origin);
  giveUp();
}

/// The pointers that the kernel which this thread is about to launch will compare.
std::vector<std::pair<abi::Site *, const char *>> &comparedPointers() {
  static thread_local auto *const pointers = new std::vector<std::pair<abi::Site *, const char *>>;
  return *pointers;
}

void checkComparedPointers(Device &device) {
  for (const auto &[site, pointer] : std::exchange(comparedPointers(), {})) {
    const Mapping *before = device.mappingOf(pointer - 1);
    if (!before || device.find(pointer) || hasUnifiedMemory)
      continue;
    reportEndPointer(*site, before->name);
    giveUp();
  }
}

class MappingObserver final : public HostObserver {
public:
  MappingObserver() {
    hostObservers().push_back(this);
    publish(&HostObserver::readsWillBeTold);
    observeTeams();
  }

  void reportLeaks();

private:
  void willMap(const Construct &construct, const MapGroup &group) override;
  void mapped(const Construct &construct, const Mapping &mapping, Clock::time_point) override;
  void willUnmap(const Construct &construct, const Mapping &mapping,
                 const MapGroup &group) override;
  void unmapped(const Construct &construct, const Mapping &mapping) override;
  void willUpdate(const Construct &construct, const MapEntry &item) override;
  void copied(const Construct &construct, const Mapping &mapping, const MapEntry &item,
              Direction direction, Clock::time_point) override;
  void attached(const Construct &construct, const MapEntry &pointer) override;
  void willLaunch(const Construct &construct, const OffloadArrays &arrays, LaunchShape) override;
  void launched(const Construct &, LaunchShape, Clock::time_point) override;
  void allocatedByHand(Device &, void *memory, size_t bytes) override;
  void freedByHand(Device &, void *memory) override;
  void copiedByHand(Device *toDevice, void *to, Device *fromDevice, const void *from, size_t bytes,
                    Clock::time_point) override;

  void addResidents(Device &device);
  BlockPointer blockForRoutine(Range range);

  Blocks &blocks = the<Blocks>();
  /// How many of the `declare target` variables each device has blocks for.
  std::map<Device *, size_t> knownResidents;
};

void MappingObserver::addResidents(Device &device) {
  for (size_t &known = knownResidents[&device]; known < residents().size(); ++known) {
    const auto &[object, initialValue] = residents()[known];
    char *copy = device.find(object.range.begin);
    if (!copy || copy == object.range.begin)
      continue;
    const auto block = std::make_shared<Block>(Block::Kind::Mapped, Range{copy, object.range.size},
                                               0, Origin{.variable = object.name});
    block->pairWith(object.range.begin, initialValue.data());
    blocks.add(block);
    blocks.addToHost(block, device.number);
    blocks.suspect(block, block->host);
  }
}

void MappingObserver::willMap(const Construct &construct, const MapGroup &group) {
  const CheckerLock locked;
  addResidents(construct.device);
  checkNotFreed(construct, group.block);
  groupType = group.block.type;
  for (const MapEntry &member : group.members) {
    checkAgainstObject(construct, member);
    groupType |= member.type & (abi::To | abi::From);
  }
  checkAgainstObject(construct, group.block);
  if (!checkAgainstMappings(construct, group.block))
    giveUp();
  // This construct may reach data that is there already from another base.
  if (const Mapping *mapping = construct.device.mappingOf(group.block.begin))
    if (const BlockPointer block = blocks.at(mapping->device))
      blocks.addBase(*block, mapping->device + (group.block.base - mapping->host));
}

void MappingObserver::mapped(const Construct &construct, const Mapping &mapping,
                             Clock::time_point) {
  if (mapping.references != 1)
    return;
  const CheckerLock locked;
  const auto block =
      std::make_shared<Block>(Block::Kind::Mapped, Range{mapping.device, uint64_t(mapping.size)},
                              Unwritten, Origin{mapping.name, mapping.place, groupType});
  block->pairWith(mapping.host, mapping.host);
  for (const auto &earlier : blocks.onHost(block->host, construct.device.number))
    inheritDoubts(*block, *earlier.value);
  the<TargetTasks>().forEachTransfer(block->host, [&](const Transfer &transfer) {
    if (!transfer.block->isOnDevice)
      inheritHistory(*block, *transfer.block, transfer.host);
  });
  blocks.add(block);
  blocks.addToHost(block, construct.device.number);
  blocks.addBase(*block, mapping.device + (mapping.base - mapping.host));
}

void MappingObserver::willUnmap(const Construct &construct, const Mapping &mapping,
                                const MapGroup &group) {
  const CheckerLock locked;
  addResidents(construct.device);
  if (!group.members.empty())
    checkAgainstMappings(construct, group.block);
  for (const MapEntry &member : group.members)
    if (member.has(abi::From) && (mapping.references == 1 || member.has(abi::Always)))
      checkNotFreed(construct, member);
  const BlockPointer block = blocks.at(mapping.device);
  if (!block || !block->origin.item || (mapping.references > 1 && !group.block.has(abi::Delete)))
    return;
  // A directive that stands alone may well be meant to overwrite the host's copy.
  std::vector<Range> copiedBack;
  for (const MapEntry &member : group.members)
    if (member.has(abi::From) && construct.place == mapping.place)
      copiedBack.push_back(rangeOf(member));
  blocks.reconcile();
  prepareToUnmap(*block, copiedBack);
}

void MappingObserver::unmapped(const Construct &construct, const Mapping &mapping) {
  const CheckerLock locked;
  const BlockPointer block = blocks.at(mapping.device);
  if (mapping.references != 0 || !block || !block->origin.item)
    return;
  block->origin.unmappedAt = construct.place;
  blocks.removeFromDevice(*block);
  if (!noteUnmapped(*block))
    blocks.removeFromHost(*block, construct.device.number);
}

void MappingObserver::willUpdate(const Construct &construct, const MapEntry &item) {
  const CheckerLock locked;
  addResidents(construct.device);
  checkNotFreed(construct, item);
  if (!checkAgainstMappings(construct, item))
    giveUp();
  if (construct.device.find(item.begin))
    checkAgainstObject(construct, item);
}

void MappingObserver::copied(const Construct &construct, const Mapping &mapping,
                             const MapEntry &item, Direction direction, Clock::time_point) {
  const CheckerLock locked;
  const Range onDevice{mapping.device + (item.begin - mapping.host), uint64_t(item.size)};
  const BlockPointer block = blocks.at(onDevice.begin);
  if (!block || !block->device.contains(onDevice))
    return;
  // A kernel's own copies conflict only as far as its accesses do.
  const bool isKernels = construct.place == mapping.place && construct.place == lastKernel;
  const bool isNew = direction == Direction::ToDevice && construct.place == mapping.place;
  if (!isKernels && !isNew)
    checkAgainstTasks(construct, block, item, direction);
  ++blocks.deviceEvents;
  noteCopy(*block, onDevice, direction);
  if (direction == Direction::FromDevice) {
    blocks.hostWrites(rangeOf(item), {}, block.get());
    blocks.awaitHostRead(rangeOf(item));
  } else {
    blocks.hostReads(rangeOf(item));
  }
  if (const TaskPointer task = TargetTasks::current)
    the<TargetTasks>().addTransfer(task, block, rangeOf(item), direction, item.name);
}

void MappingObserver::attached(const Construct &construct, const MapEntry &pointer) {
  char *address = construct.device.find(pointer.base);
  const CheckerLock locked;
  const char *value = *reinterpret_cast<char **>(pointer.base);
  const BlockPointer block = blocks.at(address);
  if (!block)
    return;
  block->attached[address - block->device.begin] = value;
  for (const uint64_t granule : block->onDevice({address, sizeof value}))
    block->states[granule] = 0;
  block->rememberHost({pointer.base, sizeof value});
}

void MappingObserver::willLaunch(const Construct &construct, const OffloadArrays &arrays,
                                 LaunchShape) {
  const CheckerLock locked;
  addResidents(construct.device);
  checkComparedPointers(construct.device);
  for (uint32_t i = 0; i < arrays.count; ++i)
    if (const MapEntry entry = entryOf(arrays, i); entry.size == 0 && !entry.has(abi::Literal))
      checkNotFreed(construct, entry);
  blocks.reconcile();
  ++blocks.deviceEvents;
  lastKernel = construct.place;
  CheckedLaunch::announced = new CheckedLaunch(construct, arrays);
}

void MappingObserver::launched(const Construct &, LaunchShape, Clock::time_point) {
  const CheckerLock locked;
  delete std::exchange(CheckedLaunch::announced, nullptr);
}

void MappingObserver::allocatedByHand(Device &, void *memory, size_t bytes) {
  const CheckerLock locked;
  blocks.add(std::make_shared<Block>(Block::Kind::Allocated,
                                     Range{static_cast<char *>(memory), bytes}, Unwritten,
                                     Origin{.call = std::exchange(routine, nullptr)}));
}

void MappingObserver::freedByHand(Device &, void *memory) {
  const CheckerLock locked;
  __ompc_check_device_release(std::exchange(routine, nullptr), static_cast<char *>(memory));
}

BlockPointer MappingObserver::blockForRoutine(Range range) {
  const BlockPointer block = blocks.at(range.begin);
  if (block && block->deviceWatch && !block->device.contains(range) && routine) {
    Report report(Bug::OutOfBounds, *routine,
                  "this copies " + std::to_string(range.size) + " bytes, but the device's memory " +
                      "has only " + std::to_string((range & block->device).size) +
                      " from there on");
    noteOrigin(report, block->origin);
    report.advise("the length and the offsets of omp_target_memcpy count bytes");
  }
  return block;
}

void MappingObserver::copiedByHand(Device *toDevice, void *to, Device *fromDevice, const void *from,
                                   size_t bytes, Clock::time_point) {
  const CheckerLock locked;
  const Range target{static_cast<char *>(to), bytes};
  const Range source{static_cast<char *>(const_cast<void *>(from)), bytes};
  const BlockPointer sender = fromDevice ? blockForRoutine(source) : nullptr;
  const BlockPointer receiver = toDevice ? blockForRoutine(target) : nullptr;
  routine = nullptr;
  sender ? sender->deviceReads() : blocks.hostReads(source);
  if (receiver)
    for (const uint64_t granule : receiver->onDevice(target))
      receiver->states[granule] = DeviceAhead;
  if (toDevice || bytes == 0)
    return;
  blocks.hostWrites(target, {});

  bool isMirrored = false;
  blocks.forEachOnHost(target, [&](const BlockPointer &block) { isMirrored |= block->isOnDevice; });
  if (sender && sender->device.contains(source) && !isMirrored)
    if (const BlockPointer garbage = garbageCopiedFrom(*sender, source, target.begin))
      blocks.addToHost(garbage, fromDevice->number);
}

void MappingObserver::reportLeaks() {
  std::map<Location, const Mapping *> leaks; // addresses differ from run to run
  for (const auto &[device, count] : knownResidents)
    for (const auto &[host, mapping] : device->mappings)
      if (!mapping.isPermanent())
        leaks.emplace(Location::ofItem(mapping.name), &mapping);
  for (const auto &[location, mapping] : leaks) {
    if (!isFirst(Bug::Leak, location))
      continue;
    const std::string item(Place::ofEntry(mapping->name).name);
    Report report(Bug::Leak, location, quoted(item) + " is still mapped when the program ends");
    if (const BlockPointer block = blocks.at(mapping->device); block && block->origin.hostFreedAt)
      report.note(*block->origin.hostFreedAt, "its memory was freed here, while it was mapped");
    report.advise("add '#pragma omp target exit data map(delete: " + item +
                  ")'; each 'enter data' needs an 'exit data' of its own");
  }
}

MappingObserver *observer;

[[gnu::destructor(101)]] void finish() {
  if (!observer)
    return;
  const CheckerLock locked;
  observer->reportLeaks();
  conclude();
}

} // namespace

/// Each program or library that was built with the checker calls this before all else.
extern "C" void __ompc_check_start() {
  if (!observer)
    writeFindings();
  observer = &the<MappingObserver>();
}

extern "C" void __ompc_check_routine(abi::Site *site) { routine = site; }

extern "C" void __ompc_check_compared(abi::Site *site, const char *pointer) {
  if (pointer && comparedPointers().size() < 64)
    comparedPointers().emplace_back(site, pointer);
}

} // namespace ompc::check
