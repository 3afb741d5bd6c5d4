// libomptarget decides what is allocated and copied. This file infers its decisions from whether
// the data was present before and after, and keeps the device's table of mappings in step.
#include "host/DataEnvironment.h"

#include "vgpu/Memory.h"

#include <algorithm>
#include <ranges>

namespace ompc {
namespace {

/// The count of a `declare target` variable, which stays on the device for good.
constexpr uint64_t Permanent = UINT64_MAX;

void call(DataEntry *entry, const Construct &construct, ArrayBuilder &builder) {
  const OffloadArrays arrays = builder.arrays();
  entry(construct.place, construct.device.number, arrays.count, arrays.bases, arrays.begins,
        arrays.sizes, arrays.types, arrays.names, nullptr);
}

void call(DataEntry *entry, const Construct &construct, const MapEntry &one) {
  ArrayBuilder builder;
  builder.add(one);
  call(entry, construct, builder);
}

/// A member changes no count, and is copied when its block is new or about to go.
void call(DataEntry *entry, const Construct &construct, const MapGroup &group) {
  ArrayBuilder builder;
  builder.add(group.block);
  for (MapEntry member : group.members) {
    member.type = (member.type & ~uint64_t(abi::Delete)) | abi::MemberOfFirst;
    builder.add(member);
  }
  call(entry, construct, builder);
}

/// The table's record, or one made up for data that got to the device in another way.
Mapping describe(const Construct &construct, const MapEntry &entry) {
  if (const Mapping *mapping = construct.device.mappingOf(entry.begin))
    return *mapping;
  return {entry.begin,    construct.device.find(entry.begin),
          entry.size,     entry.base,
          Permanent,      entry.name,
          construct.place};
}

/// Under `unified_shared_memory` the device has no copy of its own.
bool hasCopy(const Mapping &mapping) { return mapping.device && mapping.device != mapping.host; }

void publishCopies(const Construct &construct, const Mapping &mapping, const MapGroup &group,
                   Direction direction, bool isFirstOrLast, Clock::time_point start) {
  const uint64_t wanted = direction == Direction::ToDevice ? abi::To : abi::From;
  for (const MapEntry &member : group.members) {
    if (member.has(wanted) && (isFirstOrLast || member.has(abi::Always))) {
      publish(&HostObserver::copied, construct, mapping, member, direction, start);
      start = Clock::now();
    }
  }
}

/// Fills the parts of new storage that nothing was copied into.
void poisonGaps(const Mapping &mapping, const MapGroup &group) {
  char *done = mapping.host;
  const auto poisonUpTo = [&](char *end) {
    if (end > done)
      vgpu::poison(mapping.device + (done - mapping.host), end - done);
  };
  for (const MapEntry &member : group.members) {
    if (member.has(abi::To)) {
      poisonUpTo(member.begin);
      done = std::max(done, member.end());
    }
  }
  poisonUpTo(group.block.end());
}

/// An implicit map takes whatever part of its variable is there already (OpenMP 5.2, 5.8.3).
MapGroup narrowedToPresentPart(Device &device, MapGroup group) {
  MapEntry &block = group.block;
  const auto inside = device.mappings.lower_bound(block.begin);
  if (!block.has(abi::Implicit) || inside == device.mappings.end() || inside->first >= block.end())
    return group;
  const Mapping &part = inside->second;
  if (part.host == block.begin && part.size >= block.size)
    return group;
  const auto clip = [&](MapEntry &entry) {
    char *end = std::min(entry.end(), part.host + part.size);
    entry.begin = std::max(entry.begin, part.host);
    entry.size = end - entry.begin;
  };
  clip(block);
  std::ranges::for_each(group.members, clip);
  std::erase_if(group.members, [](const MapEntry &member) { return member.size <= 0; });
  return group;
}

/// Says whether the group got new storage.
bool enterGroup(const Construct &construct, const MapGroup &group) {
  Device &device = construct.device;
  const MapEntry &block = group.block;
  publish(&HostObserver::willMap, construct, group);
  const bool wasPresent = device.find(block.begin);
  const Clock::time_point start = Clock::now();
  call(__real___tgt_target_data_begin_mapper, construct, group);

  Mapping mapping = describe(construct, block);
  if (!hasCopy(mapping) || block.size == 0)
    return false;
  if (!wasPresent) {
    mapping.references = 0;
    if (device.kind == Device::Kind::VirtualGpu)
      poisonGaps(mapping, group);
  }
  if (mapping.references != Permanent) {
    ++mapping.references;
    device.mappings[mapping.host] = mapping;
  }
  // One call allocates and copies. Its time goes to the copies, if there were any.
  const bool copies = std::ranges::any_of(group.members, [](auto &m) { return m.has(abi::To); });
  publish(&HostObserver::mapped, construct, mapping, copies ? Clock::now() : start);
  publishCopies(construct, mapping, group, Direction::ToDevice, !wasPresent, start);
  return !wasPresent;
}

void exitGroup(const Construct &construct, const MapGroup &group) {
  Device &device = construct.device;
  Mapping mapping = describe(construct, group.block);
  if (hasCopy(mapping))
    publish(&HostObserver::willUnmap, construct, mapping, group);
  const Clock::time_point start = Clock::now();
  call(__real___tgt_target_data_end_mapper, construct, group);
  if (!hasCopy(mapping))
    return;

  const bool isGone = !device.find(group.block.begin);
  publishCopies(construct, mapping, group, Direction::FromDevice, isGone, start);
  if (isGone) {
    mapping.references = 0;
    device.mappings.erase(mapping.host);
  } else if (Mapping *kept = device.mappingOf(group.block.begin)) {
    mapping.references = --kept->references;
  }
  publish(&HostObserver::unmapped, construct, mapping);
}

} // namespace

void enterData(const Construct &construct, const MapList &list) {
  const std::lock_guard lock(construct.device.mutex);
  std::map<const char *, const char *> fresh; // from the end of each new block to its start
  for (const MapGroup &group : list.groups())
    if (enterGroup(construct, narrowedToPresentPart(construct.device, group)))
      fresh[group.block.end()] = group.block.begin;

  // A pointer is attached when both ends are present and either is new (OpenMP 5.2, 5.8.3).
  const auto isFresh = [&](const char *address) {
    const auto block = fresh.upper_bound(address);
    return block != fresh.end() && block->second <= address;
  };
  for (MapEntry pointer : list.attachments) {
    if ((isFresh(pointer.base) || isFresh(pointer.begin)) && construct.device.find(pointer.base) &&
        construct.device.find(pointer.begin)) {
      pointer.type |= abi::Always;
      call(__real___tgt_target_data_begin_mapper, construct, pointer);
      publish(&HostObserver::attached, construct, pointer);
    }
  }
}

void exitData(const Construct &construct, const MapList &list) {
  const std::lock_guard lock(construct.device.mutex);
  const std::vector<MapGroup> groups = list.groups();
  for (const MapGroup &group : groups | std::views::reverse)
    exitGroup(construct, narrowedToPresentPart(construct.device, group));
}

void updateData(const Construct &construct, const MapList &list) {
  const std::lock_guard lock(construct.device.mutex);
  for (const MapEntry &entry : list.entries) {
    if (!entry.has(abi::To | abi::From))
      continue;
    publish(&HostObserver::willUpdate, construct, entry);
    const Clock::time_point start = Clock::now();
    call(__real___tgt_target_data_update_mapper, construct, entry);
    if (hostObservers().empty())
      continue;
    const Direction direction = entry.has(abi::To) ? Direction::ToDevice : Direction::FromDevice;
    if (const Mapping mapping = describe(construct, entry); hasCopy(mapping))
      publish(&HostObserver::copied, construct, mapping, entry, direction, start);
  }
}

} // namespace ompc
