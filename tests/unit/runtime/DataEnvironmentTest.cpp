// Runs seeded sequences of directives on the data environment, and on a plain model of the rules of
// OpenMP 5.2 that thinks in bytes. OMPC_SEQUENCES sets how many.
#include "host/DataEnvironment.h"
#include "host/Launch.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <random>
#include <set>
#include <span>

using namespace ompc;

namespace {

/// The host's memory is an array of these. Their mapper takes the members, and what `next` points
/// to.
struct Record {
  char head[8];
  char *next;
  char tail[16];
};
constexpr int Records = 6, Bytes = Records * sizeof(Record), PointeeBytes = 8;
constexpr const char *Name = ";item;model.c;1;1;;";
constexpr uint64_t Directions = abi::To | abi::From;

extern "C" void __ompc_push_component(void *, void *, void *, int64_t, uint64_t, const char *,
                                      abi::Mapper *);

void mapper(void *list, void *elements, int64_t bytes) {
  for (Record &record : std::span(static_cast<Record *>(elements), bytes / sizeof(Record))) {
    __ompc_push_component(list, &record, record.head, sizeof record.head, abi::To, Name, nullptr);
    __ompc_push_component(list, &record, record.tail, sizeof record.tail, Directions, Name,
                          nullptr);
    __ompc_push_component(list, record.next, record.next, PointeeBytes, Directions, Name, nullptr);
    __ompc_push_component(list, &record.next, record.next, sizeof(char *), abi::Attach, Name,
                          nullptr);
  }
}

struct Item {
  int begin, end;
  uint64_t type;
  bool hasMapper = false;
  /// The record whose `next` it was reached through, or -1.
  int through = -1;
};

int pointerOf(int record) { return record * sizeof(Record) + offsetof(Record, next); }
bool isInPointer(int byte) { return byte % sizeof(Record) / 8 == 1; }

struct Model {
  /// What a directive's items come to, with its mappers written out.
  std::vector<Item> expand(const std::vector<Item> &items) const {
    std::vector<Item> all;
    for (const Item &item : items) {
      all.push_back({item.begin, item.end, item.hasMapper ? item.type & ~Directions : item.type,
                     false, item.through});
      for (int at = item.begin; item.hasMapper && at < item.end; at += sizeof(Record)) {
        const int record = at / sizeof(Record);
        all.push_back({at, at + 8, item.type & ~abi::From});
        all.push_back({at + 16, at + 32, item.type});
        all.push_back({next[record], next[record] + PointeeBytes, item.type, false, record});
      }
    }
    return all;
  }

  /// Returns false if the directive breaks a restriction.
  bool enter(const std::vector<Item> &items) {
    const int firstNew = counts.size();
    for (const Item &item : items)
      if (!isWhole(item) || (item.type & abi::Present && block[item.begin] < 0))
        return false;
    // Absent bytes share a block with the byte before if some item spans both.
    const std::vector<int> before = block;
    for (int byte = 0; byte < Bytes; byte++) {
      const auto any = [&](int from) {
        return std::ranges::any_of(
            items, [&](const Item &item) { return item.begin <= from && byte < item.end; });
      };
      if (before[byte] >= 0 || !any(byte))
        continue;
      if (!any(byte - 1))
        counts.push_back(0);
      block[byte] = counts.size() - 1;
      device[byte] = Unknown;
    }
    for (const int touched : blocksOf(items))
      counts[touched]++;
    for (const Item &item : items)
      if (item.type & abi::To && (block[item.begin] >= firstNew || item.type & abi::Always))
        copy(item, host, device);
    for (const Item &item : items)
      if (const int holder = item.through < 0 ? -1 : block[pointerOf(item.through)];
          holder >= 0 && block[item.begin] >= 0 && std::max(holder, block[item.begin]) >= firstNew)
        attachedTo[item.through] = block[item.begin];
    return true;
  }

  bool exit(const std::vector<Item> &items) {
    for (const Item &item : items)
      if (!isWhole(item) || (item.type & abi::Present && block[item.begin] < 0))
        return false;
    for (const int touched : blocksOf(items))
      counts[touched]--;
    for (const Item &item : items)
      if (item.type & abi::Delete && block[item.begin] >= 0)
        counts[block[item.begin]] = 0;
    for (const Item &item : items)
      if (item.type & abi::From && block[item.begin] >= 0 &&
          (counts[block[item.begin]] == 0 || item.type & abi::Always))
        copy(item, device, host);
    for (int &each : block)
      each = each >= 0 && counts[each] == 0 ? -1 : each;
    for (int record = 0; record < Records; record++)
      attachedTo[record] = block[pointerOf(record)] < 0 ? -1 : attachedTo[record];
    return true;
  }

  bool update(const std::vector<Item> &items) {
    for (const Item &item : items) {
      if (!(item.type & Directions))
        continue;
      if (!isWhole(item) || (item.type & abi::Present && block[item.begin] < 0))
        return false;
      if (block[item.begin] >= 0)
        item.type &abi::To ? copy(item, host, device) : copy(item, device, host);
    }
    return true;
  }

  bool isWhole(const Item &item) const {
    return std::all_of(&block[item.begin], block.data() + item.end,
                       [&](int b) { return b == block[item.begin]; });
  }

  std::set<int> blocksOf(const std::vector<Item> &items) const {
    std::set<int> found;
    for (const Item &item : items)
      found.insert(block[item.begin]);
    found.erase(-1);
    return found;
  }

  void copy(const Item &item, const std::vector<int> &from, std::vector<int> &to) const {
    for (int byte = item.begin; byte < item.end; byte++)
      if (!isInPointer(byte) || attachedTo[byte / sizeof(Record)] < 0)
        to[byte] = from[byte];
  }

  static constexpr int Unknown = -1;
  std::vector<int> host = std::vector(Bytes, 0), device = host, block = std::vector(Bytes, -1),
                   counts;
  std::vector<int> next = std::vector(Records, 0), attachedTo = std::vector(Records, -1);
};

/// A device whose kernel is a function of the test.
struct Bench final : Backend, Module {
  unsigned suitability(const abi::Image &) override { return 1; }
  std::unique_ptr<Module> load(const abi::Image &) override {
    auto module = std::make_unique<Bench>();
    module->code = &body;
    return module;
  }
  char *allocate(size_t bytes) override {
    return static_cast<char *>(operator new(bytes, std::align_val_t(Alignment)));
  }
  void release(char *memory, size_t) override {
    operator delete(memory, std::align_val_t(Alignment));
  }
  void copy(void *to, const void *from, size_t bytes, Direction) override {
    memcpy(to, from, bytes);
  }
  char *variable(const std::string &) override { return nullptr; }
  Kernel kernel(const std::string &) override { return {this}; }
  void launch(const Kernel &, const Grid &, std::vector<void *> &arguments) override {
    (*code)(arguments);
  }

  std::function<void(std::vector<void *> &)> body, *code;
};

class Sequence {
public:
  explicit Sequence(unsigned seed)
      : chance(seed), bench(new Bench), device(0, withKind(bench, seed)) {
    device.load(program, 1);
    for (int record = 0; record < Records; record++)
      aim(record);
  }
  ~Sequence() {
    for (auto &[host, mapping] : device.mappings)
      bench->release(mapping.storage.memory, 0);
  }

  /// Returns false when the sequence has ended in a refusal.
  bool step();
  bool agrees();

private:
  static std::unique_ptr<Backend> withKind(Bench *bench, unsigned seed) {
    bench->capacity = {seed % 2 ? Device::Kind::Gpu : Device::Kind::VirtualGpu, 1};
    return std::unique_ptr<Backend>(bench);
  }
  int below(int limit) { return chance() % limit; }
  void aim(int record);
  Item anyItem(uint64_t directions, uint64_t modifiers);
  OffloadArrays arraysOf(const std::vector<Item> &items);
  void scribble(const Item &item, char *memory, std::vector<int> &side);
  bool target(const std::vector<Item> &items);

  std::mt19937 chance;
  Model model;
  alignas(Record) char host[Bytes] = {};
  Bench *bench;
  Device device;
  const abi::Ident place{.place = Name};
  const abi::Image image{};
  const abi::OffloadEntry entry{.address = host, .name = "kernel"};
  const abi::Program program{&image, 1, &entry, &entry + 1};
  std::vector<void *> bases, begins;
  std::vector<int64_t> sizes;
  std::vector<uint64_t> types;
  std::vector<abi::Mapper *> mappers;
};

void Sequence::aim(int record) {
  model.next[record] = below(Records) * sizeof(Record) + 16 + 8 * below(2);
  const char *pointer = host + model.next[record];
  memcpy(host + pointerOf(record), &pointer, sizeof pointer);
  for (int byte = pointerOf(record); byte < pointerOf(record) + 8; byte++)
    model.host[byte] = uint8_t(host[byte]);
}

Item Sequence::anyItem(uint64_t directions, uint64_t modifiers) {
  uint64_t type = chance() & directions;
  for (const uint64_t modifier : {abi::Always, abi::Close, abi::Delete, abi::Present})
    type |= below(modifier == abi::Present ? 40 : 5) == 0 ? modifier & modifiers : 0;
  const int record = below(Records), start = record * sizeof(Record);
  switch (below(6)) {
  case 0:
    return {start, start + int(sizeof(Record)) * (1 + (record + 1 < Records && below(3) == 0)),
            type, true};
  case 1:
    return {model.next[record], model.next[record] + PointeeBytes * (below(4) > 0), type, false,
            record};
  case 2:
    return {start, start + int(sizeof(Record)) * (1 + below(Records - record)), type};
  default:
    const int first = below(4);
    return {start + 8 * first, start + 8 * (first + below(5 - first)), type};
  }
}

OffloadArrays Sequence::arraysOf(const std::vector<Item> &items) {
  bases = begins = {};
  sizes = {}, types = {}, mappers = {};
  const auto add = [&](int base, int begin, int64_t size, uint64_t type, bool hasMapper) {
    bases.push_back(host + base), begins.push_back(host + begin);
    sizes.push_back(size), types.push_back(type), mappers.push_back(hasMapper ? mapper : nullptr);
  };
  for (const Item &item : items) {
    add(0, item.begin, item.end - item.begin, item.type | abi::KernelParameter, item.hasMapper);
    if (item.through >= 0)
      add(pointerOf(item.through), item.begin, sizeof(char *), abi::Attach, false);
  }
  return {uint32_t(bases.size()), bases.data(), begins.data(), sizes.data(),
          types.data(),           nullptr,      mappers.data()};
}

void Sequence::scribble(const Item &item, char *memory, std::vector<int> &side) {
  for (int byte = item.begin; byte < item.end; byte++)
    if (!isInPointer(byte))
      memory[byte] = char(side[byte] = below(256));
}

bool Sequence::target(const std::vector<Item> &items) {
  const std::vector<Item> all = model.expand(items);
  const bool isAllowed = model.enter(all);
  bench->body = [&](std::vector<void *> &arguments) {
    REQUIRE(isAllowed);
    for (size_t i = 0; i < items.size(); i++)
      scribble(items[i], static_cast<char *>(arguments[1 + i]), model.device);
    REQUIRE(agrees());
    model.exit(all);
  };
  const OffloadArrays a = arraysOf(items);
  try {
    return launch({device, &place}, host,
                  {3, a.count, a.bases, a.begins, a.sizes, a.types, a.names, a.mappers});
  } catch (const Failure &) {
    REQUIRE(!isAllowed);
    return false;
  }
}

bool Sequence::step() {
  // A pointer that was never attached may come back as garbage, which no mapper must follow.
  for (int record = 0; record < Records; record++) {
    const char *pointer = host + model.next[record];
    if (memcmp(host + pointerOf(record), &pointer, sizeof pointer) != 0 || below(20) == 0)
      aim(record);
  }
  scribble(anyItem(0, 0), host, model.host);

  enum { Enter, Exit, Update, Target };
  const int kind = below(4);
  const uint64_t directions[] = {abi::To, abi::From, below(2) ? abi::To : abi::From, Directions};
  const uint64_t modifiers[] = {abi::Always | abi::Close | abi::Present,
                                abi::Always | abi::Delete | abi::Present, abi::Present,
                                abi::Always | abi::Close | abi::Present};
  std::vector<Item> items;
  // Most directives are kept within the rules, so that sequences get long.
  for (int count = 1 + below(3); int(items.size()) < count;) {
    const Item item = anyItem(directions[kind], modifiers[kind]);
    const std::vector<Item> parts = model.expand({item});
    if (std::ranges::all_of(parts, [&](const Item &part) { return model.isWhole(part); }) ||
        (kind != Exit && below(60) == 0))
      items.push_back(item);
  }
  if (kind == Target)
    return target(items);
  const std::vector<Item> all = model.expand(items);
  const bool isAllowed = kind == Enter  ? model.enter(all)
                         : kind == Exit ? model.exit(all)
                                        : model.update(all);
  bool isDone = true;
  MapList list(arraysOf(items));
  try {
    (kind == Enter ? enterData : kind == Exit ? exitData : updateData)({device, &place}, list);
  } catch (const Failure &) {
    isDone = false;
  }
  REQUIRE(isDone == isAllowed);
  return isDone;
}

bool Sequence::agrees() {
  for (int byte = 0; byte < Bytes; byte++) {
    const Mapping *mapping = device.mappingOf(host + byte);
    const int block = model.block[byte], record = byte / sizeof(Record);
    if ((model.host[byte] != Model::Unknown && uint8_t(host[byte]) != model.host[byte]) ||
        (mapping ? int(mapping->references) : 0) != (block < 0 ? 0 : model.counts[block]))
      return false;
    if (!mapping)
      continue;
    if ((mapping->host == host + byte) != (byte == 0 || model.block[byte - 1] != block))
      return false;
    const int pointee = isInPointer(byte) ? model.attachedTo[record] : -1;
    if (pointee < 0 && model.device[byte] != Model::Unknown &&
        uint8_t(*mapping->translate(host + byte)) != model.device[byte])
      return false;
    // An attached pointer leads into its pointee's block, for as long as that lasts.
    if (pointee >= 0 && model.counts[pointee] > 0 && byte == pointerOf(record)) {
      const Mapping *target =
          device.mappingOf(host + (std::ranges::find(model.block, pointee) - model.block.begin()));
      const char *value = *reinterpret_cast<char **>(mapping->translate(host + byte));
      if (value < target->device || value >= target->device + target->size)
        return false;
    }
  }
  return true;
}

} // namespace

TEST_CASE("the data environment follows a model of OpenMP's rules") {
  const char *setting = std::getenv("OMPC_SEQUENCES");
  const unsigned sequences = setting ? std::atoi(setting) : 400;
  unsigned steps = 0;
  for (unsigned seed = 0; seed < sequences; seed++) {
    CAPTURE(seed);
    Sequence sequence(seed);
    for (int step = 0; step < 40 && sequence.step(); step++, steps++) {
      CAPTURE(step);
      REQUIRE(sequence.agrees());
    }
  }
  CHECK(steps > 10 * sequences);
}
