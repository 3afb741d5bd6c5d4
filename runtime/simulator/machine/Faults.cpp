// Words a fault: what happened, at which line, and in which thread.
#include "simulator/machine/Block.h"
#include "support/Format.h"

namespace ompc::simulator {

std::string spell(Mask lanes) {
  char text[11];
  snprintf(text, sizeof text, "0x%08x", lanes);
  return text;
}

SourceLine Warp::source() const {
  SourceLine place = next[-1].source;
  for (const Frame *callee = frame; place.line == 0 && callee->caller; callee = callee->caller)
    place = callee->resume[-1].source;
  return place;
}

void Warp::fault(cuda::Result result, unsigned lane, std::string_view text) const {
  const auto &files = launch.kernel.module->syntax.files;
  SourceLine place = frame ? source() : SourceLine();
  std::string message;
  if (auto file = files.find(place.file); place.line && file != files.end())
    message = format("{}:{}:{}: ", file->second, place.line, place.column);
  message += format("error: {}\nnote: this is thread {} of block {} on the simulated {}", text,
                    launch.threads.spell(firstThread + lane), launch.blocks.spell(block.number),
                    launch.model.title);
  message += frame ? format(", at line {} of the PTX\n", next[-1].line) : "\n";
  if (files.empty())
    message += "note: compile with -g to see the line of the source\n";
  throw Fault{result, message};
}

void Warp::faultIfWaiting(State state) {
  for (const Path &path : paths) {
    if (path.state != state)
      continue;
    select(path);
    Mask absent = alive & ~path.lanes & (state == State::AtCollective ? path.awaited : allLanes);
    std::string missing =
        absent ? format("lane {} of its warp", *Lanes(absent)) : "other warps of its block";
    fault(cuda::Result::LaunchFailed, *Lanes(path.lanes),
          state == State::AtCollective
              ? format("a thread waits for ever for {}, which its mask {} names", missing,
                       spell(path.awaited))
              : format("a thread waits for ever at barrier {} for {}",
                       unsigned(std::bit_cast<BarrierUse>(path.awaited).number), missing));
  }
}

} // namespace ompc::simulator
