// Loads, stores, addresses and the stack (PTX ISA, sections 9.7.9 and 9.7.17).
#include "simulator/isa/Addressing.h"
#include "simulator/isa/Numbers.h"

#include <atomic>

namespace ompc::simulator {
namespace {

template <class T> void load(Warp &warp, const Instruction &instruction, Mask lanes) {
  Places places;
  reach(warp, instruction, lanes, Use::Read, places);
  for (size_t i = 0; i < instruction.outputs.size(); i++) {
    Row &output = warp.out(instruction.outputs[i]);
    forEachLane(lanes, [&output, &places, i](unsigned lane) {
      output[lane] = __atomic_load_n(reinterpret_cast<T *>(places[lane]) + i, __ATOMIC_ACQUIRE);
    });
  }
}

template <class T> void store(Warp &warp, const Instruction &instruction, Mask lanes) {
  Places places;
  reach(warp, instruction, lanes, Use::Write, places);
  for (size_t i = 1; i < instruction.inputs.size(); i++) {
    const Row &input = warp.in(instruction.inputs[i]);
    inWritingOrder(warp, lanes, [&](unsigned lane) {
      __atomic_store_n(reinterpret_cast<T *>(places[lane]) + i - 1, input[lane], __ATOMIC_RELEASE);
    });
  }
}

Handler loadOf(Type type) {
  bool isSigned = type.kind == Type::Signed;
  switch (type.bytes()) {
  case 1:
    return isSigned ? load<int8_t> : load<uint8_t>;
  case 2:
    return isSigned ? load<int16_t> : load<uint16_t>;
  case 4:
    return isSigned ? load<int32_t> : load<uint32_t>;
  default:
    return load<uint64_t>;
  }
}

const Operand &addressAt(Decoder &d, size_t index) {
  const Operand &brackets = d.operand(index);
  if (brackets.kind != Operand::Address || brackets.parts.size() != 1)
    d.refuse("it needs an address in brackets");
  return brackets.parts[0];
}

/// The values of a load or a store: one, or a vector.
std::span<const Operand> elementsAt(Decoder &d, size_t index, Type type) {
  auto vector = d.oneOf({"v2", "v4", "v8"});
  std::span<const Operand> elements = d.parts(index);
  if (elements.size() != (vector ? 2u << *vector : 1) || type.bytes() == 0 ||
      elements.size() * type.bytes() > 32)
    d.refuse("its values do not match its type");
  return elements;
}

/// The row of a parameter that holds element `i` at `address`, and the element's first bit in it.
std::pair<Slot, unsigned> inParameter(Decoder &d, const Operand &address, Type type, size_t i) {
  std::vector<Slot> rows = d.rowsOf(address);
  uint64_t offset = address.value + i * type.bytes();
  if (offset / 8 >= rows.size() || offset % type.bytes())
    d.refuse("it is misaligned, or outside the parameter");
  return {rows[offset / 8], offset % 8 * 8};
}

void ld(Decoder &d) {
  Space space = d.space();
  Type type = d.type();
  bool strong = ordering(d);
  std::span<const Operand> elements = elementsAt(d, 0, type);
  if (const Operand &address = addressAt(d, 1); d.isHeldInRows(d.variableNamed(address))) {
    for (size_t i = 0; i < elements.size(); i++) {
      auto [row, position] = inParameter(d, address, type, i);
      d.assign(d.destination(elements[i]), field(d, row, position, type));
    }
    return;
  }
  Instruction access = accessAt(d, 1, space, elements.size() * type.bytes());
  access.run = access.inner = loadOf(type);
  if (strong)
    access.run = [](Warp &warp, const Instruction &instruction, Mask lanes) {
      warp.polled();
      instruction.inner(warp, instruction, lanes);
    };
  for (const Operand &element : elements)
    access.outputs.push_back(d.destination(element));
  d.emit(access);
}

void st(Decoder &d) {
  Space space = d.space();
  Type type = d.type();
  ordering(d);
  std::span<const Operand> elements = elementsAt(d, 1, type);
  const Operand &address = addressAt(d, 0);
  if (const Variable *parameter = d.variableNamed(address); d.isHeldInRows(parameter)) {
    for (size_t i = 0; i < elements.size(); i++) {
      auto [row, position] = inParameter(d, address, type, i);
      Slot value = d.value(elements[i], type);
      bool fillsRow = type.bytes() == std::min<uint64_t>(parameter->bytes, 8);
      d.assign(row, fillsRow ? value : withField(d, row, position, 8 * type.bytes(), value));
    }
    return;
  }
  Instruction access = accessAt(d, 0, space, elements.size() * type.bytes());
  access.run = storeOf(type.bytes());
  for (const Operand &element : elements)
    access.inputs.push_back(d.value(element, type));
  d.emit(access);
}

/// An asynchronous copy is complete at once here, so there is nothing to wait for.
void cp(Decoder &d) {
  d.need({"async"});
  if (d.oneOf({"commit_group", "wait_group", "wait_all"})) {
    if (d.operandCount())
      d.operand(0);
    return;
  }
  ordering(d);
  Space to = d.space(), from = d.space();
  uint64_t bytes = d.operand(2).value;
  if (bytes != 4 && bytes != 8 && bytes != 16)
    d.refuse("it copies 4, 8 or 16 bytes");
  Instruction reading = accessAt(d, 1, from, bytes), writing = accessAt(d, 0, to, bytes);
  reading.inputs.push_back(d.operandCount() > 3 ? d.source(3) : d.constant(bytes));
  reading.outputs = {d.temporary(), d.temporary()};
  reading.run = [](Warp &warp, const Instruction &instruction, Mask lanes) {
    const Row &wanted = warp.in(instruction.inputs[1]);
    Mask reads = 0;
    for (unsigned lane : Lanes(lanes))
      reads |= Mask(uint32_t(wanted[lane]) != 0) << lane;
    Places places;
    reach(warp, instruction, reads, Use::Read, places);
    for (unsigned lane : Lanes(lanes)) {
      uint64_t words[2] = {}; // What is not read is zero.
      if (reads >> lane & 1)
        memcpy(words, places[lane], std::min<uint32_t>(wanted[lane], instruction.bytes));
      for (unsigned i = 0; i < 2; i++)
        warp.out(instruction.outputs[i])[lane] = words[i];
    }
  };
  writing.run = storeOf(std::min<uint64_t>(bytes, 8));
  writing.inputs.insert(writing.inputs.end(), reading.outputs.begin(),
                        reading.outputs.begin() + 1 + bytes / 16);
  d.emit(reading);
  d.emit(writing);
}

/// A function's parameters are in its frame when they have an address.
Space actual(const Decoder &d, Space space) {
  return space == Space::Parameter && !d.routine.isKernel ? Space::Local : space;
}

void cvta(Decoder &d) {
  d.type();
  Space space = actual(d, d.space());
  bool fromGeneric = d.has("to");
  Slot address = d.source(1);
  if (space == Space::Global || space == Space::Constant)
    return d.result(address);
  address = field(d, address, 0, {Type::Signed, 32});
  auto start = [](const Warp &warp, uint64_t space, unsigned lane) {
    return startOf(Space(space), warp, lane);
  };
  d.result(fromGeneric ? address
                       : d.apply(sum(), {address, d.apply(byLane(start), {}, int(space))}));
}

void isspacep(Decoder &d) {
  Space space = d.space();
  Window window = space == Space::Shared      ? Window::Shared
                  : space == Space::Local     ? Window::Local
                  : space == Space::Parameter ? Window::Parameter
                                              : Window::Global;
  auto isIn = [](Address address, Window asked) {
    return std::max(windowOf(address), Window::Global) == asked;
  };
  d.result(d.apply(lanewise(isIn), {d.source(1), d.constant(int(window))}));
}

void allocate(Decoder &d) {
  Type type = d.type();
  uint64_t alignment = d.operandCount() > 2 ? std::max<uint64_t>(d.operand(2).value, 8) : 8;
  if (!std::has_single_bit(alignment) || alignment > 1 << 23)
    d.refuse("its alignment must be a power of two, up to 2^23");
  Handler take = [](Warp &warp, const Instruction &instruction, Mask lanes) {
    for (unsigned lane : Lanes(lanes))
      warp.out(instruction.outputs[0])[lane] =
          warp.reserve(lane, warp.in(instruction.inputs[0])[lane], instruction.immediate);
  };
  d.result(d.apply(take, {field(d, d.source(1), 0, type)}, alignment));
}

void stackSave(Decoder &d) {
  d.type();
  auto top = [](const Warp &warp, uint64_t, unsigned lane) { return warp.stacks.top[lane]; };
  d.result(d.apply(byLane(top), {}));
}

void stackRestore(Decoder &d) {
  d.type();
  Handler restore = [](Warp &warp, const Instruction &instruction, Mask lanes) {
    for (unsigned lane : Lanes(lanes))
      warp.stacks.top[lane] =
          std::min<uint32_t>(warp.stacks.top[lane], warp.in(instruction.inputs[0])[lane]);
  };
  d.emit({restore, {}, {d.source(0)}});
}

void fence(Decoder &d) {
  ordering(d);
  d.ignore({"sc", "gl"});
  d.emit(
      {[](Warp &, const Instruction &, Mask) { atomic_thread_fence(std::memory_order_seq_cst); }});
}

void prefetch(Decoder &d) {
  d.space();
  d.ignore({"L1", "L2", "L2::"});
  addressAt(d, 0);
}

} // namespace

Handler storeOf(unsigned bytes) {
  return bytes == 1   ? store<uint8_t>
         : bytes == 2 ? store<uint16_t>
         : bytes == 4 ? store<uint32_t>
                      : store<uint64_t>;
}

Instruction accessAt(Decoder &d, size_t index, Space space, unsigned bytes) {
  const Operand &address = addressAt(d, index);
  const Variable *variable = d.variableNamed(address);
  if (variable && variable->space != Space::Register && space == Space::Generic)
    space = variable->space;
  bool named = address.kind == Operand::Name;
  return {.inputs = {d.base(address)},
          .immediate = named ? address.value : 0,
          .space = actual(d, space),
          .bytes = bytes};
}

bool ordering(Decoder &d) {
  d.ignore({"weak", "cta", "cluster", "gpu", "sys", "nc", "ca", "cs", "lu", "wb", "wt", "L1::"});
  d.ignore({"L2::64B", "L2::128B", "L2::256B", "L2::evict_first", "L2::evict_last", "mmio"});
  return d.oneOf({"volatile", "relaxed", "acquire", "release", "acq_rel", "cg", "cv"}).has_value();
}

void addMemoryOpcodes(Opcodes &opcodes) {
  opcodes.insert({{"ld", ld},
                  {"ldu", ld},
                  {"st", st},
                  {"cp", cp},
                  {"prefetch", prefetch},
                  {"prefetchu", prefetch},
                  {"cvta", cvta},
                  {"isspacep", isspacep},
                  {"alloca", allocate},
                  {"stacksave", stackSave},
                  {"stackrestore", stackRestore},
                  {"fence", fence},
                  {"membar", fence}});
}

} // namespace ompc::simulator
