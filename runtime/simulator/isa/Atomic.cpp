// atom and red (PTX ISA, sections 9.7.13.5 and 9.7.13.6).
#include "simulator/isa/Addressing.h"
#include "simulator/isa/Numbers.h"

namespace ompc::simulator {
namespace {

/// What an atomic knows when it makes a new value.
struct Operands {
  uint64_t b, c;
  bool inGlobalMemory;
};

template <class Word, class Update>
void update(Warp &warp, const Instruction &instruction, Mask lanes) {
  Places places;
  reach(warp, instruction, lanes, Use::Atomic, places);
  const Row &b = warp.in(instruction.inputs[1]), &c = warp.in(instruction.inputs.back());
  inWritingOrder(warp, lanes, [&](unsigned lane) {
    bool global = instruction.space != Space::Shared &&
                  windowOf(warp.in(instruction.inputs[0])[lane]) != Window::Shared;
    auto *place = reinterpret_cast<Word *>(places[lane]);
    Word old = __atomic_load_n(place, __ATOMIC_SEQ_CST), made;
    do
      made = Update()(old, Operands{b[lane], c[lane], global});
    while (made != old && !__atomic_compare_exchange_n(place, &old, made, true, __ATOMIC_SEQ_CST,
                                                       __ATOMIC_SEQ_CST));
    made == old ? warp.polled() : warp.wrote();
    warp.out(instruction.outputs[0])[lane] = old;
  });
}

template <class Update> Handler forWords(Type type, Update) {
  bool isSigned = type.kind == Type::Signed;
  switch (type.bytes()) {
  case 2:
    return update<uint16_t, Update>;
  case 4:
    return isSigned ? update<int32_t, Update> : update<uint32_t, Update>;
  case 8:
    return isSigned ? update<int64_t, Update> : update<uint64_t, Update>;
  default:
    return nullptr;
  }
}

template <bool isBFloat> struct AddHalves {
  template <class Word> Word operator()(Word old, Operands x) const {
    Word total = 0;
    for (unsigned at = 0; at < bitsOf<Word>; at += 16)
      total |=
          Word(halfBits(halfValue(old >> at, isBFloat) + halfValue(x.b >> at, isBFloat), isBFloat))
          << at;
    return total;
  }
};

Handler floatingSum(Type type) {
  if (type.isHalf())
    return type.kind == Type::BFloat ? forWords(type, AddHalves<true>())
                                     : forWords(type, AddHalves<false>());
  auto ofDoubles = [](uint64_t old, Operands x) {
    return wordOf(as<double>(old) + as<double>(x.b));
  };
  // The adder at global memory knows no subnormal floats.
  auto ofFloats = [](uint32_t old, Operands x) {
    float a = as<float>(old), b = as<float>(x.b);
    return wordOf(x.inGlobalMemory ? flushed(flushed(a) + flushed(b)) : a + b);
  };
  return type == f64   ? update<uint64_t, decltype(ofDoubles)>
         : type == f32 ? update<uint32_t, decltype(ofFloats)>
                       : nullptr;
}

template <bool returns> void atomic(Decoder &d) {
  Space space = d.space();
  Type type = d.type();
  ordering(d);
  d.ignore({"noftz"});
  enum { Add, Exchange, CompareAndSwap };
  unsigned operation =
      d.need({"add", "exch", "cas", "and", "or", "xor", "min", "max", "inc", "dec"});
  const Handler handlers[] = {
      forWords(type, []<class T>(T old, Operands x) -> T { return old + x.b; }),
      forWords(type, []<class T>(T, Operands x) -> T { return x.b; }),
      forWords(type, []<class T>(T old, Operands x) -> T { return old == T(x.b) ? x.c : old; }),
      forWords(type, []<class T>(T old, Operands x) -> T { return old & x.b; }),
      forWords(type, []<class T>(T old, Operands x) -> T { return old | x.b; }),
      forWords(type, []<class T>(T old, Operands x) -> T { return old ^ x.b; }),
      forWords(type, []<class T>(T old, Operands x) -> T { return std::min(old, T(x.b)); }),
      forWords(type, []<class T>(T old, Operands x) -> T { return std::max(old, T(x.b)); }),
      forWords(type, []<class T>(T old, Operands x) -> T { return old >= T(x.b) ? 0 : old + 1; }),
      forWords(type, []<class T>(T old, Operands x) -> T {
        return old == 0 || old > T(x.b) ? x.b : old - 1;
      })};
  Instruction access = accessAt(d, returns, space, type.bytes());
  access.run = !type.isFloating() ? handlers[operation]
               : operation == Add ? floatingSum(type)
                                  : nullptr;
  access.inputs.push_back(d.source(returns + 1, type));
  if (operation == CompareAndSwap)
    access.inputs.push_back(d.source(returns + 2, type));
  access.outputs = {returns ? d.destination(d.operand(0)) : d.temporary()};
  d.emit(access);
}

} // namespace

void addAtomicOpcodes(Opcodes &opcodes) {
  opcodes.insert({{"atom", atomic<true>}, {"red", atomic<false>}});
}

} // namespace ompc::simulator
