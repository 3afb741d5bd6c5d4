// Comparison and selection (PTX ISA, section 9.7.6).
#include "simulator/isa/Numbers.h"

namespace ompc::simulator {
namespace {

/// Two values stand in exactly one of these relations, and an operator is a set of them.
enum Relation { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

unsigned relations(Decoder &d) {
  if (auto unsignedOnly = d.oneOf({"lo", "ls", "hi", "hs"}))
    return std::array<unsigned, 4>{Less, Less | Equal, Greater, Greater | Equal}[*unsignedOnly];
  return 1 + d.need({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ", "leu", "gtu",
                     "neu", "geu"});
}

Slot compare(Decoder &d, Type type, std::vector<Slot> pair, unsigned wanted, bool flushes) {
  for (Slot &side : pair) {
    side = flushes ? flushed(d, side, type) : side;
    side = type.isHalf() ? widened(d, side, type) : side;
  }
  auto stands = []<class T>(T a, T b, uint64_t set) {
    uint64_t relation = (a < b) * Less | (a == b) * Equal | (a > b) * Greater;
    return ((relation ? relation : uint64_t(Unordered)) & set) != 0;
  };
  Handler handler =
      type.isFloating() ? forFloats(type.isHalf() ? f64 : type, stands) : forIntegers(type, stands);
  return d.apply(handler, {pair[0], pair[1], d.constant(wanted)});
}

/// Joins a comparison with the fourth operand, if the statement has .and, .or or .xor.
Slot joined(Decoder &d, std::optional<unsigned> joint, Slot holds) {
  const Handler handlers[] = {lanewise([](bool a, bool b) { return a && b; }),
                              lanewise([](bool a, bool b) { return a || b; }),
                              lanewise([](bool a, bool b) { return a != b; })};
  return joint ? d.apply(handlers[*joint], {holds, d.source(3)}) : holds;
}

Slot select(Decoder &d, Slot yes, Slot no, Slot condition) {
  return d.apply(lanewise([](uint64_t a, uint64_t b, bool c) { return c ? a : b; }),
                 {yes, no, condition});
}

void setPredicate(Decoder &d) {
  Type type = d.type();
  unsigned wanted = relations(d);
  bool flushes = d.has("ftz");
  auto joint = d.oneOf({"and", "or", "xor"});
  std::span<const Operand> results = d.parts(0);
  std::vector<Slot> pair = d.sources(2, type);
  if (results.size() != 1 && results.size() != 2)
    d.refuse("it sets one or two predicates");
  Slot first = joined(d, joint, compare(d, type.element(), pair, wanted, flushes));
  // The second is the opposite, or of a packed type the same for the upper elements.
  if (results.size() == 2) {
    for (Slot &side : pair)
      side = type.elements == 2 ? field(d, side, type.bits, type.element()) : side;
    Slot second = compare(d, type.element(), pair, type.elements == 2 ? wanted : ~wanted, flushes);
    d.assign(d.destination(results[1]), joined(d, joint, second));
  }
  d.assign(d.destination(results[0]), first);
}

void set(Decoder &d) {
  Type to = d.type(), from = d.type();
  unsigned wanted = relations(d);
  bool flushes = d.has("ftz");
  auto joint = d.oneOf({"and", "or", "xor"});
  uint64_t truth = to == f32     ? wordOf(1.0f)
                   : to.isHalf() ? halfBits(1, to.kind == Type::BFloat)
                                 : UINT64_MAX;
  d.result(elementwise(d, from, d.sources(2, from), [&](std::vector<Slot> pair) {
    Slot holds = joined(d, joint, compare(d, from.element(), pair, wanted, flushes));
    return select(d, d.constant(truth), d.constant(0), holds);
  }));
}

void selectByPredicate(Decoder &d) {
  Type type = d.type();
  d.result(select(d, d.source(1, type), d.source(2, type), d.source(3)));
}

void selectBySign(Decoder &d) {
  Type type = d.type(), tested = d.type();
  Slot holds =
      compare(d, tested, {d.source(3, tested), d.constant(0)}, Greater | Equal, d.has("ftz"));
  d.result(select(d, d.source(1, type), d.source(2, type), holds));
}

} // namespace

void addComparisonOpcodes(Opcodes &opcodes) {
  opcodes.insert(
      {{"setp", setPredicate}, {"set", set}, {"selp", selectByPredicate}, {"slct", selectBySign}});
}

} // namespace ompc::simulator
