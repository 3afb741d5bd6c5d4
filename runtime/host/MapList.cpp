// Expands and groups the entries of a construct.
#include "host/MapList.h"

#include <algorithm>
#include <tuple>

namespace ompc {
namespace {

constexpr uint64_t Unmapped = abi::Literal | abi::Private;

/// A mapper at work on one list item.
struct Expansion {
  MapList &list;
  uint64_t outerType;
};

void add(MapList &list, MapEntry entry, abi::Mapper *mapper) {
  entry.type &= ~uint64_t(abi::KernelParameter | abi::OmpcAdditions);
  if (entry.has(abi::Attach))
    return list.attachments.push_back(entry);
  if (!mapper)
    return list.entries.push_back(entry);

  // The elements get their storage in one piece; the mapper says what is copied, and what else.
  Expansion expansion{list, entry.type};
  entry.type &= ~uint64_t(abi::To | abi::From);
  list.entries.push_back(entry);
  mapper(&expansion, entry.begin, entry.size);
}

void addStrided(MapList &list, const OffloadArrays &arrays, uint32_t item, uint32_t dimension,
                int64_t offset) {
  if (dimension == arrays.count || !(arrays.types[dimension] & abi::Dimension)) {
    MapEntry entry = entryOf(arrays, item);
    entry.begin += offset;
    abi::Mapper *mapper = arrays.mappers ? arrays.mappers[item] : nullptr;
    if (offset != 0 && !mapper && list.entries.back().end() == entry.begin)
      list.entries.back().size += entry.size; // whole rows make one copy
    else
      add(list, entry, mapper);
    return;
  }
  const auto count = reinterpret_cast<intptr_t>(arrays.begins[dimension]);
  for (intptr_t i = 0; i < count; ++i)
    addStrided(list, arrays, item, dimension + 1, offset + i * arrays.sizes[dimension]);
}

void join(MapGroup &group, const MapEntry &entry) {
  MapEntry &block = group.block;
  block.size = std::max(block.end(), entry.end()) - block.begin;
  block.type |= entry.type & (abi::Delete | abi::Present | abi::Close);
  if (!entry.has(abi::To | abi::From))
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
  for (uint32_t i = 0; i < arrays.count; ++i)
    if (!(arrays.types[i] & (Unmapped | abi::Dimension)))
      addStrided(*this, arrays, i, i + 1, 0);
}

std::vector<MapGroup> MapList::groups() const {
  std::vector<const MapEntry *> byAddress;
  for (const MapEntry &entry : entries)
    if (entry.size != 0 || entry.has(abi::Present | abi::Delete))
      byAddress.push_back(&entry);
  std::ranges::sort(byAddress, {}, [](const MapEntry *entry) {
    return std::tuple(entry->begin, -entry->size, entry);
  });

  // Addresses differ from run to run, so the groups go back into the order of the source.
  std::vector<std::pair<const MapEntry *, MapGroup>> found;
  for (const MapEntry *entry : byAddress) {
    if (found.empty() || entry->begin >= found.back().second.block.end()) {
      found.push_back({entry, {*entry}});
      found.back().second.block.type &= abi::Implicit;
    }
    join(found.back().second, *entry);
  }
  std::ranges::sort(found, {}, [](const auto &led) { return led.first; });

  std::vector<MapGroup> groups;
  for (auto &[leader, group] : found)
    groups.push_back(std::move(group));
  return groups;
}

bool isSimple(const OffloadArrays &arrays) {
  constexpr uint32_t WorthComparing = 64;
  const auto takesStorage = [&](uint32_t i) {
    return arrays.sizes[i] != 0 && !(arrays.types[i] & (Unmapped | abi::Attach));
  };
  if (arrays.mappers || arrays.count > WorthComparing)
    return false;
  for (uint32_t i = 0; i < arrays.count; ++i) {
    for (uint32_t j = 0; j < i && takesStorage(i); ++j) {
      const MapEntry a = entryOf(arrays, i), b = entryOf(arrays, j);
      if (takesStorage(j) && a.begin < b.end() && b.begin < a.end())
        return false;
    }
  }
  return true;
}

void ArrayBuilder::reserve(size_t count) {
  bases.reserve(count);
  begins.reserve(count);
  sizes.reserve(count);
  types.reserve(count);
  names.reserve(count);
}

void ArrayBuilder::add(const MapEntry &entry) {
  bases.push_back(entry.base);
  begins.push_back(entry.begin);
  sizes.push_back(entry.size);
  types.push_back(entry.type);
  names.push_back(entry.name);
}

OffloadArrays ArrayBuilder::arrays() {
  return {uint32_t(bases.size()), bases.data(), begins.data(), sizes.data(),
          types.data(),           names.data(), nullptr};
}

/// A mapper's item is copied only in the directions that the outer clause has too (OpenMP 5.2,
/// table 5.3), and takes on that clause's modifiers.
extern "C" void __ompc_push_component(void *handle, char *base, char *begin, int64_t size,
                                      uint64_t type, const char *name, abi::Mapper *mapper) {
  constexpr uint64_t Directions = abi::To | abi::From;
  constexpr uint64_t Inherited = abi::Always | abi::Delete | abi::Present | abi::Close;
  auto &[list, outerType] = *static_cast<Expansion *>(handle);
  if (!(type & abi::Attach))
    type = (type & (outerType | ~Directions)) | (outerType & Inherited);
  add(list, {base, begin, size, type, name}, mapper);
}

} // namespace ompc
