// However many of a directive's items lie in one mapping, its count changes once.
#include "host/DataEnvironment.h"

#include "host/Shipment.h"
#include "support/Format.h"
#include "support/Report.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

namespace ompc {
namespace {

/// An implicit map takes whatever part of its variable is there already.
void narrowToPresentPart(Device &device, MapGroup &group) {
  const MapEntry &block = group.block;
  if (group.namedBegin == block.begin && group.namedEnd == block.end())
    return;
  const Mapping *part = group.namedEnd ? device.mappingOf(group.namedBegin)
                                       : device.overlapping(block.begin, block.size);
  if (!part || group.namedEnd > part->end())
    return;
  const auto clip = [&](MapEntry &entry) {
    char *end = std::min(entry.end(), part->end());
    entry.begin = std::max(entry.begin, part->host);
    entry.size = end - entry.begin;
  };
  clip(group.block);
  std::ranges::for_each(group.members, clip);
  std::erase_if(group.members, [](const MapEntry &member) { return member.size <= 0; });
}

/// The mapping that an item lies in, or null. If the item's data is used, all of it must be there.
Mapping *lookUp(const Construct &construct, const MapEntry &item, bool isUsed) {
  if (item.size < 0)
    throw Failure{format("{} has a negative length", nameOf(item.name))};
  Mapping *mapping = construct.device.overlapping(item.begin, item.size);
  if (!mapping && item.has(abi::Present) && !hasUnifiedMemory)
    throw Failure{format("{} must be present, but is not mapped; map it first, with 'target data' "
                         "or 'target enter data'",
                         nameOf(item.name))};
  if (!mapping)
    return nullptr;
  if (isUsed && (item.begin < mapping->host || item.end() > mapping->end())) {
    std::string reason = format("{} overlaps data that is already mapped, and reaches beyond it; a "
                                "mapping cannot grow, so map all that is needed in the first place",
                                nameOf(item.name));
    if (mapping->name && !mapping->isPermanent())
      reason += format("\n{}: note: {} was mapped here, with {} bytes",
                       Place::ofEntry(mapping->name).text(), nameOf(mapping->name), mapping->size);
    throw Failure{reason};
  }
  // A `declare target` variable is known by the item that names it first.
  if (!mapping->name) {
    mapping->name = item.name;
    mapping->place = construct.place;
  }
  return mapping;
}

/// Fills the parts of new storage that nothing is copied into.
void poisonGaps(Backend &backend, const Mapping &mapping, const MapGroup &group) {
  char *done = mapping.host;
  const auto poisonUpTo = [&](char *end) {
    if (end > done)
      backend.poison(mapping.translate(done), end - done);
  };
  for (const MapEntry &member : group.members) {
    if (member.has(abi::To)) {
      poisonUpTo(member.begin);
      done = std::max(done, member.end());
    }
  }
  poisonUpTo(mapping.end());
}

/// Null if the group needs no storage of its own.
Mapping *create(const Construct &construct, const MapGroup &group) {
  Device &device = construct.device;
  const MapEntry &block = group.block;
  if (!block.base && !group.members.empty())
    throw Failure{format("{} is a section of a null pointer", nameOf(block.name))};
  // `close` is only a hint. A copy for it would miss what an enclosing construct mapped in place.
  if (block.size == 0 || !block.base || hasUnifiedMemory)
    return nullptr;
  Mapping mapping{.host = block.begin,
                  .size = block.size,
                  .base = block.base,
                  .name = block.name,
                  .place = construct.place,
                  .madeBy = device.directives};
  mapping.device = allocateCopy(device, block, mapping.storage);
  poisonGaps(*device.backend, mapping, group);
  return &(device.mappings[block.begin] = std::move(mapping));
}

void transfer(const Construct &construct, Shipment &shipment, Mapping &mapping,
              const MapEntry &item, Direction direction) {
  const Clock::time_point start = observedTime();
  shipment.add({&mapping, item.begin, size_t(item.size)}, direction);
  publish(&HostObserver::copied, construct, mapping, item, direction, start);
}

/// Says whether this directive is the first to count the mapping.
bool isUncounted(const Device &device, Mapping &mapping) {
  return std::exchange(mapping.countedBy, device.directives) != device.directives;
}

/// A pointer is attached when both ends are present, and either is new or it is marked `always`.
void attach(const Construct &construct, Shipment &shipment, const MapEntry &pointer) {
  Device &device = construct.device;
  Mapping *holder = device.mappingOf(pointer.base), *target = device.mappingOf(pointer.begin);
  // Of what a device function reaches implicitly, any section may be present.
  if (!target && pointer.has(abi::Implicit))
    target = device.overlapping(pointer.begin, pointer.size);
  if (!target && pointer.has(abi::Implicit))
    target = device.mappingFrom(pointer.begin);
  if (!holder || !target ||
      (std::max(holder->madeBy, target->madeBy) != device.directives && !pointer.has(abi::Always)))
    return;
  char *value;
  std::memcpy(&value, pointer.base, sizeof value);
  holder->attached[pointer.base] = target->translate(value);
  shipment.add({holder, pointer.base, sizeof value}, Direction::ToDevice);
  publish(&HostObserver::attached, construct, pointer);
}

} // namespace

void enterData(const Construct &construct, MapList &list) {
  Device &device = construct.device;
  Shipment shipment(device, list);
  ++device.directives;
  for (MapGroup &group : list.groups()) {
    narrowToPresentPart(device, group);
    publish(&HostObserver::willMap, construct, group);
    const Clock::time_point start = observedTime();
    Mapping *mapping = lookUp(construct, group.block, /*isUsed=*/true);
    if (!mapping && !(mapping = create(construct, group)))
      continue;
    if (isUncounted(device, *mapping)) {
      mapping->references += !mapping->isPermanent();
      publish(&HostObserver::mapped, construct, *mapping, start);
    }
    for (const MapEntry &member : group.members)
      if (member.has(abi::To) && (mapping->madeBy == device.directives || member.has(abi::Always)))
        transfer(construct, shipment, *mapping, member, Direction::ToDevice);
  }
  for (const MapEntry &pointer : list.attachments)
    attach(construct, shipment, pointer);
  shipment.send();
}

void exitData(const Construct &construct, MapList &list) {
  Device &device = construct.device;
  Shipment shipment(device, list);
  ++device.directives;
  // Whether a mapping ends depends on all of its items, so these are found first.
  struct Step {
    const MapGroup &group;
    Mapping *mapping;
    bool isLast;
  };
  std::vector<Step> steps;
  std::vector<const Mapping *> deleted;
  for (MapGroup &group : list.groups()) {
    narrowToPresentPart(device, group);
    if (const Mapping *mapping = device.overlapping(group.block.begin, group.block.size))
      publish(&HostObserver::willUnmap, construct, *mapping, group);
    Mapping *mapping = lookUp(construct, group.block, !group.members.empty());
    if (mapping && group.block.has(abi::Delete))
      deleted.push_back(mapping);
    if (mapping)
      steps.push_back({group, mapping, isUncounted(device, *mapping)});
  }
  std::ranges::sort(deleted);

  for (const auto &[group, mapping, isLast] : steps | std::views::reverse) {
    const bool ends = !mapping->isPermanent() &&
                      (mapping->references == 1 || std::ranges::binary_search(deleted, mapping));
    for (const MapEntry &member : group.members)
      if (member.has(abi::From) && (ends || member.has(abi::Always)))
        transfer(construct, shipment, *mapping, member, Direction::FromDevice);
    if (!isLast)
      continue;
    mapping->references = ends ? 0 : mapping->references - !mapping->isPermanent();
    publish(&HostObserver::unmapped, construct, *mapping);
    if (ends)
      shipment.willEnd(*mapping);
  }
  shipment.send();
}

void updateData(const Construct &construct, MapList &list) {
  Shipment shipment(construct.device, list);
  for (const MapEntry &entry : list.entries) {
    if (!entry.has(abi::To | abi::From))
      continue;
    publish(&HostObserver::willUpdate, construct, entry);
    if (Mapping *mapping = lookUp(construct, entry, /*isUsed=*/true); mapping && entry.size)
      transfer(construct, shipment, *mapping, entry,
               entry.has(abi::To) ? Direction::ToDevice : Direction::FromDevice);
  }
  shipment.send();
}

} // namespace ompc
