// Expands and groups the entries of a construct.
#include "host/MapList.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace ompc {
namespace {

constexpr uint64_t Unmapped = abi::Literal | abi::Private;

/// The entries that a stub has gathered under an iterator.
struct ItemList {
  OffloadArrays arrays() {
    return {uint32_t(bases.size()), bases.data(), begins.data(), sizes.data(),
            types.data(),           names.data(), mappers.data()};
  }

  std::vector<void *> bases, begins;
  std::vector<int64_t> sizes;
  std::vector<uint64_t> types;
  std::vector<const char *> names;
  std::vector<abi::Mapper *> mappers;
};

/// A list under construction. Mappers wait in a queue, for they may follow a long chain.
struct Expansion {
  void add(MapEntry entry, abi::Mapper *mapper);
  void runMappers();

  MapList &list;
  std::vector<std::pair<MapEntry, abi::Mapper *>> waiting;
  /// What mappers have seen, so that a ring ends.
  std::set<std::tuple<char *, int64_t, uint64_t, abi::Mapper *>> seen;
  /// The item that a mapper is at work on.
  MapEntry outer;
};

void Expansion::add(MapEntry entry, abi::Mapper *mapper) {
  entry.type &=
      ~uint64_t(abi::KernelParameter | abi::OnlyRead | abi::OnlyDereferenced | abi::Address);
  if (entry.has(abi::Attach))
    return list.attachments.push_back(entry);
  if (mapper && entry.begin && entry.size > 0) {
    // The elements get their storage in one piece; the mapper says what is copied, and what else.
    if (seen.emplace(entry.begin, entry.size, entry.type, mapper).second)
      waiting.emplace_back(entry, mapper);
    entry.type &= ~uint64_t(abi::To | abi::From);
  }
  if (entry.has(abi::Constant))
    entry.type &= ~uint64_t(abi::From | abi::Constant);
  list.entries.push_back(entry);
}

void Expansion::runMappers() {
  while (!waiting.empty())
    for (const auto &[entry, mapper] : std::exchange(waiting, {})) {
      outer = entry;
      mapper(this, entry.begin, entry.size);
    }
}

void addStrided(Expansion &expansion, const OffloadArrays &arrays, uint32_t item,
                uint32_t dimension, int64_t offset) {
  if (dimension == arrays.count || !(arrays.types[dimension] & abi::Dimension)) {
    MapEntry entry = entryOf(arrays, item);
    entry.begin += offset;
    abi::Mapper *mapper = arrays.mappers ? arrays.mappers[item] : nullptr;
    std::vector<MapEntry> &entries = expansion.list.entries;
    if (offset != 0 && !mapper && entries.back().end() == entry.begin)
      entries.back().size += entry.size; // whole rows make one copy
    else
      expansion.add(entry, mapper);
    return;
  }
  const auto count = reinterpret_cast<intptr_t>(arrays.begins[dimension]);
  for (intptr_t i = 0; i < count; ++i)
    addStrided(expansion, arrays, item, dimension + 1, offset + i * arrays.sizes[dimension]);
}

void addAll(Expansion &expansion, const OffloadArrays &arrays) {
  for (uint32_t i = 0; i < arrays.count; ++i) {
    if (arrays.types[i] & abi::List)
      addAll(expansion, static_cast<ItemList *>(arrays.begins[i])->arrays());
    if (arrays.sizes[i] == 0 && arrays.types[i] & abi::Implicit)
      expansion.list.barePointers.push_back(static_cast<char *>(arrays.begins[i]));
    else if (!(arrays.types[i] & (Unmapped | abi::Dimension)))
      addStrided(expansion, arrays, i, i + 1, 0);
    expansion.runMappers();
  }
}

void join(MapGroup &group, const MapEntry &entry) {
  MapEntry &block = group.block;
  block.size = std::max(block.end(), entry.end()) - block.begin;
  block.type |= entry.type & (abi::Delete | abi::Present);
  if (!entry.has(abi::Implicit)) {
    group.namedBegin = group.namedEnd ? group.namedBegin : entry.begin;
    group.namedEnd = std::max(group.namedEnd, entry.end());
  }
  if (!entry.has(abi::To | abi::From) || entry.size == 0)
    return;
  // A mapper over a large array lists each element. Neighbours make one copy.
  MapEntry *last = group.members.empty() ? nullptr : &group.members.back();
  if (last && last->type == entry.type && last->name == entry.name && last->end() == entry.begin)
    last->size += entry.size;
  else
    group.members.push_back(entry);
}

} // namespace

MapEntry entryOf(const OffloadArrays &arrays, uint32_t index) {
  return {static_cast<char *>(arrays.bases[index]), static_cast<char *>(arrays.begins[index]),
          arrays.sizes[index], arrays.types[index], arrays.names ? arrays.names[index] : nullptr};
}

MapList::MapList(const OffloadArrays &arrays) {
  Expansion expansion{*this};
  entries.reserve(arrays.count);
  addAll(expansion, arrays);
}

void MapList::addImplicit(const abi::OffloadEntry &pointer) {
  const abi::ImplicitMap &map = *pointer.implicitMap;
  char *variable = *reinterpret_cast<char **>(pointer.address);
  const MapEntry whole{variable, variable, int64_t(map.bytes), map.type, map.name};
  const auto namesPart = [&](const MapEntry &entry) {
    return !entry.has(abi::Implicit) && entry.begin < whole.end() && variable < entry.end();
  };
  if (std::ranges::none_of(entries, namesPart))
    entries.push_back(whole);
  attachments.push_back(
      {pointer.address, variable, whole.size, abi::Attach | abi::Always | abi::Implicit, map.name});
  if (map.isPointer)
    attachments.push_back(
        {variable, *reinterpret_cast<char **>(variable), 0, abi::Attach | abi::Implicit, map.name});
}

std::vector<MapGroup> &MapList::groups() {
  if (!grouped.empty())
    return grouped;
  std::vector<const MapEntry *> byAddress;
  byAddress.reserve(entries.size());
  for (const MapEntry &entry : entries)
    if (entry.begin || entry.size != 0)
      byAddress.push_back(&entry);
  std::ranges::sort(byAddress, {}, [](const MapEntry *entry) {
    return std::tuple(entry->begin, -entry->size, entry);
  });

  // Addresses differ from run to run, so the groups go back into the order of the source.
  std::vector<std::pair<const MapEntry *, MapGroup>> found;
  for (const MapEntry *entry : byAddress) {
    if (found.empty() || entry->size < 0 || entry->begin >= found.back().second.block.end()) {
      found.push_back({entry, {*entry}});
      found.back().second.block.type &= abi::Implicit;
    }
    join(found.back().second, *entry);
  }
  std::ranges::sort(found, {}, [](const auto &led) { return led.first; });

  for (auto &[leader, group] : found)
    grouped.push_back(std::move(group));
  return grouped;
}

extern "C" void *__ompc_new_list() { return new ItemList; }
extern "C" void __ompc_free_list(void *list) { delete static_cast<ItemList *>(list); }

extern "C" void __ompc_list_item(void *handle, char *base, char *begin, int64_t size, uint64_t type,
                                 const char *name, abi::Mapper *mapper) {
  auto &list = *static_cast<ItemList *>(handle);
  list.bases.push_back(base);
  list.begins.push_back(begin);
  list.sizes.push_back(size);
  list.types.push_back(type);
  list.names.push_back(name);
  list.mappers.push_back(mapper);
}

/// A mapper's item is copied only in the directions that the outer clause has too (OpenMP 5.2,
/// table 5.3), and takes on that clause's modifiers.
extern "C" void __ompc_push_component(void *handle, char *base, char *begin, int64_t size,
                                      uint64_t type, const char *name, abi::Mapper *mapper) {
  constexpr uint64_t Directions = abi::To | abi::From;
  constexpr uint64_t Inherited = abi::Always | abi::Delete | abi::Present;
  auto &expansion = *static_cast<Expansion *>(handle);
  const MapEntry &outer = expansion.outer;
  if (!(type & abi::Attach))
    type = (type & (outer.type | ~Directions)) | (outer.type & Inherited);
  if (outer.begin <= begin && begin < outer.end())
    type |= outer.type & abi::Constant;
  expansion.add({base, begin, size, type, name}, mapper);
}

} // namespace ompc
