// A warp's calls and returns, with the frames and the stack that they take.
#include "simulator/machine/Block.h"
#include "support/Format.h"

namespace ompc::simulator {

uint32_t Warp::reserve(unsigned lane, uint64_t bytes, uint64_t alignment) {
  if (bytes > launch.stackBytes ||
      roundUp(stacks.top[lane], alignment) + bytes > Stacks::bottom + launch.stackBytes)
    fault(cuda::Result::StackError, lane,
          format("a thread overflows its stack of {} bytes", launch.stackBytes));
  return stacks.push(lane, bytes, alignment);
}

Frame &Warp::newFrame(const Function &function, Mask lanes) {
  if (spareFrames.empty())
    spareFrames.push_back(&frames.emplace_back());
  Frame &made = *spareFrames.back();
  spareFrames.pop_back();
  made.function = &function;
  made.caller = frame;
  made.resume = next;
  made.precedence = (frame ? (frame->precedence >> 32) + 1 : 0) << 32 | calls++;
  made.lanes = lanes;
  if (made.registers.size() < function.rows)
    made.registers.resize(function.rows);
  made.callersTop = stacks.top;
  if (uint64_t bytes = function.frameBytes + (frame ? callOverhead : 0))
    for (unsigned lane : Lanes(lanes))
      made.variables[lane] = reserve(lane, bytes, function.frameAlignment);
  return made;
}

void Warp::call(Mask lanes, const Function &callee, std::span<const Slot> arguments) {
  Frame &made = newFrame(callee, lanes);
  const std::vector<Slot> &parameters = callee.code[0].outputs;
  for (size_t i = 0; i < std::min(parameters.size(), arguments.size()); i++)
    made.registers[parameters[i]] = in(arguments[i]);
  divert({&made, callee.code.data() + 1, lanes});
}

void Warp::leave(Mask lanes, std::span<const Slot> results) {
  if (!frame->caller)
    return exit(lanes);
  const std::vector<Slot> &receivers = frame->resume[-1].outputs;
  for (size_t i = 0; i < std::min(receivers.size(), results.size()); i++)
    for (unsigned lane : Lanes(lanes))
      frame->caller->registers[receivers[i]][lane] = in(results[i])[lane];
  for (unsigned lane : Lanes(lanes))
    stacks.top[lane] = frame->callersTop[lane];
  if ((frame->lanes &= ~lanes) == 0)
    spareFrames.push_back(frame);
  divert({frame->caller, frame->resume, lanes});
}

void Warp::exit(Mask lanes) {
  active &= ~lanes;
  alive &= ~lanes;
  meeting = nullptr;
  if (!alive)
    block.warpEnded();
}

} // namespace ompc::simulator
