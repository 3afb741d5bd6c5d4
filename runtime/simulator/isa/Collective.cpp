// What lanes and warps do together: shuffles, votes and barriers (PTX ISA, 9.7.9.6 and 9.7.13).
#include "simulator/isa/Numbers.h"
#include "simulator/machine/Block.h"
#include "support/Format.h"

namespace ompc::simulator {
namespace {

/// Each lane offers the first input, and waits for the lanes in the last.
void gather(Warp &warp, const Instruction &instruction, Mask lanes) {
  const Row &masks = warp.in(instruction.inputs.back());
  const Row &values = warp.in(instruction.inputs[0]);
  forEachLane(lanes, [&](unsigned lane) { warp.offered[lane] = values[lane]; });
  while (lanes) {
    Mask members = masks[*Lanes(lanes)], group = 0;
    forEachLane(lanes, [&](unsigned lane) { group |= Mask(Mask(masks[lane]) == members) << lane; });
    if (Mask outsiders = group & ~members)
      warp.fault(cuda::Result::IllegalInstruction, *Lanes(outsiders),
                 format("lane {} takes part in an operation whose mask {} leaves it out",
                        *Lanes(outsiders), spell(members)));
    warp.meet(group, members);
    lanes &= ~group;
  }
}

/// What a lane gets: a value, and for some instructions a predicate.
struct Outcome {
  uint64_t value;
  bool predicate = false;
};

template <auto outcomeFor> void distribute(Warp &warp, const Instruction &instruction, Mask lanes) {
  std::array<Row, 2> made; // Writing these changes nothing that the next lane reads.
  forEachLane(lanes, [&](unsigned lane) {
    Outcome outcome = outcomeFor(warp, instruction, lane);
    made[0][lane] = outcome.value;
    made[1][lane] = outcome.predicate;
  });
  for (size_t i = 0; i < instruction.outputs.size(); i++)
    forEachLane(lanes, [&, &output = warp.out(instruction.outputs[i])](unsigned lane) {
      output[lane] = made[i][lane];
    });
}

std::vector<Slot> results(Decoder &d) {
  std::vector<Slot> outputs;
  for (const Operand &part : d.parts(0))
    outputs.push_back(d.destination(part));
  if (outputs.size() != 1 && outputs.size() != 2)
    d.refuse("it has one or two results");
  return outputs;
}

void collective(Decoder &d, Handler finish, std::vector<Slot> inputs, uint64_t mode = 0) {
  d.need({"sync"});
  d.emit({.run = gather,
          .outputs = results(d),
          .inputs = std::move(inputs),
          .inner = finish,
          .immediate = mode});
}

Outcome shuffled(Warp &warp, const Instruction &instruction, unsigned own) {
  enum { Up, Down, Butterfly };
  int lane = own, b = warp.in(instruction.inputs[1])[lane] % warpSize;
  uint64_t c = warp.in(instruction.inputs[2])[lane];
  int segment = c >> 8 & 31, first = lane & segment, bound = first | (c & 31 & ~segment);
  const uint64_t mode = instruction.immediate;
  int from = mode == Up          ? lane - b
             : mode == Down      ? lane + b
             : mode == Butterfly ? lane ^ b
                                 : first | (b & ~segment);
  bool inRange = mode == Up ? from >= bound : from <= bound;
  from = inRange ? from : lane;
  // What comes from a lane that takes no part is undefined, and so is poisoned.
  return {warp.partners >> from & 1 ? warp.offered[from] : UINT64_MAX, inRange};
}

Outcome voted(Warp &warp, const Instruction &instruction, unsigned) {
  Mask ayes = lanesWith(warp.offered) & warp.partners;
  bool all = ayes == warp.partners;
  return {std::array<Mask, 4>{all, ayes != 0, all || ayes == 0, ayes}[instruction.immediate]};
}

Outcome matched(Warp &warp, const Instruction &instruction, unsigned own) {
  Mask same = 0;
  for (unsigned lane : Lanes(warp.partners))
    same |= Mask(warp.offered[lane] == warp.offered[own]) << lane;
  bool all = same == warp.partners, wantsAll = instruction.immediate;
  return {wantsAll && !all ? 0 : same, all};
}

Outcome reduced(Warp &warp, const Instruction &instruction, unsigned own) {
  int64_t a = warp.offered[own];
  for (unsigned lane : Lanes(warp.partners & ~(1u << own))) {
    int64_t b = warp.offered[lane];
    a = std::array{
        a + b, std::min(a, b), std::max(a, b), a & b, a | b, a ^ b}[instruction.immediate];
  }
  return {uint64_t(a)};
}

Outcome elected(Warp &warp, const Instruction &, unsigned own) {
  return {*Lanes(warp.partners), *Lanes(warp.partners) == own};
}

Outcome counted(Warp &warp, const Instruction &instruction, unsigned) {
  const Block::Barrier &barrier = warp.block.released;
  return {std::array<unsigned, 3>{barrier.ayes, barrier.ayes == barrier.voters,
                                  barrier.ayes != 0}[instruction.immediate]};
}

template <bool waits, bool aligned>
void arrive(Warp &warp, const Instruction &instruction, Mask lanes) {
  unsigned first = *Lanes(lanes);
  uint32_t number = warp.in(instruction.inputs[0])[first],
           threads = warp.in(instruction.inputs[1])[first];
  if (number >= Block::barrierCount || threads % warpSize || threads > maxThreadsPerBlock)
    warp.fault(cuda::Result::IllegalInstruction, first,
               format("there is no barrier {} for {} threads: there are 16, and they count "
                      "whole warps",
                      number, threads));
  for (unsigned lane : Lanes(lanes))
    warp.offered[lane] = warp.in(instruction.inputs[2])[lane];
  warp.arrive(lanes, {number, threads, waits, aligned});
}

template <bool alwaysAligned> void barrier(Decoder &d) {
  if (d.hasAll({"warp", "sync"})) {
    d.emit({gather, {}, {d.source(0)}});
    return;
  }
  d.ignore({"cta"});
  bool aligned = d.has("aligned") || alwaysAligned;
  enum { Sync, Arrive, Reduce };
  unsigned kind = d.need({"sync", "arrive", "red"});
  bool reduces = kind == Reduce, hasCount = d.operandCount() > (reduces ? 3 : 1);
  Instruction made{.inputs = {d.source(reduces), hasCount ? d.source(reduces + 1) : d.constant(0),
                              reduces ? d.source(2 + hasCount) : d.constant(0)}};
  made.run = kind == Arrive ? (aligned ? arrive<false, true> : arrive<false, false>)
                            : (aligned ? arrive<true, true> : arrive<true, false>);
  if (reduces) {
    d.type();
    made.outputs = results(d);
    made.inner = distribute<counted>;
    made.immediate = d.need({"popc", "and", "or"});
  }
  d.emit(made);
}

void shuffle(Decoder &d) {
  d.type();
  collective(d, distribute<shuffled>, d.sources(4), d.need({"up", "down", "bfly", "idx"}));
}

void vote(Decoder &d) {
  d.type();
  collective(d, distribute<voted>, d.sources(2), d.need({"all", "any", "uni", "ballot"}));
}

void match(Decoder &d) {
  collective(d, distribute<matched>, {field(d, d.source(1), 0, d.type()), d.source(2)},
             d.need({"any", "all"}));
}

void reduce(Decoder &d) {
  Type type = d.type();
  if (type.isFloating() || type.bits != 32)
    d.refuse("the simulator does not have it for this type");
  collective(d, distribute<reduced>, {field(d, d.source(1), 0, type), d.source(2)},
             d.need({"add", "min", "max", "and", "or", "xor"}));
}

void activeMask(Decoder &d) {
  d.type();
  Handler tell = [](Warp &warp, const Instruction &instruction, Mask lanes) {
    for (unsigned lane : Lanes(lanes))
      warp.out(instruction.outputs[0])[lane] = lanes;
  };
  d.result(d.apply(tell, {}));
}

} // namespace

void addCollectiveOpcodes(Opcodes &opcodes) {
  opcodes.insert({{"shfl", shuffle},
                  {"vote", vote},
                  {"match", match},
                  {"redux", reduce},
                  {"elect", [](Decoder &d) { collective(d, distribute<elected>, d.sources(1)); }},
                  {"activemask", activeMask},
                  {"bar", barrier<true>},
                  {"barrier", barrier<false>}});
}

} // namespace ompc::simulator
