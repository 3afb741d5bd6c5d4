// Logic, shifts, and the instructions that count, find and move bits (PTX ISA, 9.7.1 and 9.7.8).
#include "simulator/isa/Numbers.h"

namespace ompc::simulator {
namespace {

/// The low `count` bits, for any count.
constexpr uint64_t ones(uint64_t count) {
  return count >= 64 ? UINT64_MAX : ~(UINT64_MAX << count);
}

/// No bit of the result depends on a higher one, so one handler serves all widths.
template <size_t count, auto operation> void logic(Decoder &d) {
  d.type();
  d.compute(lanewise(operation), count);
}

template <class T> constexpr auto unsignedOf(T a) { return std::make_unsigned_t<T>(a); }

constexpr auto shiftLeft = []<class T>(T a, uint32_t n) {
  return n < bitsOf<T> ? T(a << n) : T(0);
};
constexpr auto shiftRight = []<class T>(T a, uint32_t n) {
  return n < bitsOf<T> ? T(a >> n) : T(a >> (bitsOf<T> - 1) >> 1);
};

constexpr auto extract = []<class T>(T a, uint8_t position, uint8_t length) {
  uint64_t bits = uint64_t(shiftRight(a, position)) & ones(length);
  bool negative = std::is_signed_v<T> && length && (shiftRight(a, position + length - 1) & 1);
  return T(negative ? bits | ~ones(length) : bits);
};

constexpr auto insert = []<class T>(T part, T whole, uint8_t position, uint8_t length) {
  T mask = shiftLeft(T(ones(length)), position);
  return T((whole & ~mask) | (shiftLeft(part, position) & mask));
};

void findHighest(Decoder &d) {
  auto find = []<class T>(T a, bool shiftAmount) -> uint32_t {
    unsigned width = std::bit_width(unsignedOf(T(a < 0 ? ~a : a)));
    return width && shiftAmount ? bitsOf<T> - width : width - 1;
  };
  d.result(d.apply(forIntegers(d.type(), find), {d.source(1), d.constant(d.has("shiftamt"))}));
}

/// The position of the `offset`-th set bit, counted from `base` upwards or downwards.
constexpr auto findNth = [](uint32_t mask, uint32_t base, int32_t offset) -> uint32_t {
  if (offset == 0)
    return base < 32 && mask >> base & 1 ? base : -1;
  for (int step = offset > 0 ? 1 : -1; base < 32; base += step)
    if (mask >> base & 1 && (offset -= step) == 0)
      return base;
  return -1;
};

/// A count of bits, after the statement's .clamp or .wrap.
Slot limited(Decoder &d, Slot count, bool wraps) {
  return d.apply(lanewise([](uint32_t n, bool wrap) { return wrap ? n % 32 : std::min(n, 32u); }),
                 {count, d.constant(wraps)});
}

void funnelShift(Decoder &d) {
  d.type();
  auto shift = [](uint32_t low, uint32_t high, uint32_t n, bool right) {
    return uint32_t((uint64_t(high) << 32 | low) >> (right ? n : 32 - n));
  };
  d.result(d.apply(lanewise(shift),
                   {d.source(1), d.source(2), limited(d, d.source(3), d.need({"clamp", "wrap"})),
                    d.constant(d.need({"l", "r"}))}));
}

void bitMask(Decoder &d) {
  d.type();
  bool wraps = d.need({"clamp", "wrap"});
  d.result(
      d.apply(lanewise([](uint32_t at, uint32_t count) { return uint32_t(ones(count) << at); }),
              {limited(d, d.source(1), wraps), limited(d, d.source(2), wraps)}));
}

void extend(Decoder &d) {
  d.result(
      d.apply(forIntegers(d.type(), extract),
              {d.source(1), d.constant(0), limited(d, d.source(2), d.need({"clamp", "wrap"}))}));
}

void permute(Decoder &d) {
  d.type();
  Slot selectors = d.source(3);
  if (auto mode = d.oneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"})) {
    // Each mode is four sets of selectors, of which the third operand chooses one.
    constexpr uint64_t sets[] = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670,
                                 0x3333'2222'1111'0000, 0x3333'3222'3211'3210,
                                 0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
    selectors = d.apply(lanewise([](uint64_t set, uint32_t c) { return set >> 16 * (c % 4); }),
                        {d.constant(sets[*mode]), selectors});
  }
  auto select = [](uint32_t low, uint32_t high, uint32_t nibbles) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; i++, nibbles >>= 4) {
      auto byte = int8_t((uint64_t(high) << 32 | low) >> 8 * (nibbles & 7));
      result |= uint32_t(uint8_t(nibbles & 8 ? byte >> 7 : byte)) << 8 * i;
    }
    return result;
  };
  d.result(d.apply(lanewise(select), {d.source(1), d.source(2), selectors}));
}

constexpr auto lookUp = [](uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; row++)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
};

} // namespace

void addBitOpcodes(Opcodes &opcodes) {
  opcodes.insert({
      {"and", logic<2, [](uint64_t a, uint64_t b) { return a & b; }>},
      {"or", logic<2, [](uint64_t a, uint64_t b) { return a | b; }>},
      {"xor", logic<2, [](uint64_t a, uint64_t b) { return a ^ b; }>},
      {"not", logic<1, [](uint64_t a) { return ~a; }>},
      {"lop3", logic<4, lookUp>},
      {"fns", logic<3, findNth>},
      {"cnot", plain<1, []<class T>(T a) { return a == 0; }>},
      {"shl", plain<2, shiftLeft>},
      {"shr", plain<2, shiftRight>},
      {"popc", plain<1, []<class T>(T a) { return std::popcount(unsignedOf(a)); }>},
      {"clz", plain<1, []<class T>(T a) { return std::countl_zero(unsignedOf(a)); }>},
      {"brev",
       plain<1, []<class T>(T a) { return __builtin_bitreverse64(a) >> (64 - bitsOf<T>); }>},
      {"bfe", plain<3, extract>},
      {"bfi", plain<4, insert>},
      {"bfind", findHighest},
      {"shf", funnelShift},
      {"bmsk", bitMask},
      {"szext", extend},
      {"prmt", permute},
  });
}

} // namespace ompc::simulator
