// The registers that tell a thread where it is (PTX ISA, chapter 10).
#include "simulator/isa/Decoder.h"
#include "simulator/isa/Lanewise.h"
#include "simulator/machine/Block.h"

#include <chrono>

namespace ompc::simulator {
namespace {

/// The clocks run with the host's. A loop that reads one may be waiting for it.
uint64_t nanoseconds(Warp &warp) {
  warp.polled();
  warp.block.core.watch.noteProgress();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

#define READS(...)                                                                                 \
  byLane([]([[maybe_unused]] Warp &warp, [[maybe_unused]] uint64_t axis,                           \
            [[maybe_unused]] unsigned lane) -> uint64_t { return __VA_ARGS__; })

const std::map<std::string_view, Handler> &readers() {
  static const std::map<std::string_view, Handler> table = {
      {"%tid.", READS(warp.threadIndex[axis][lane])},
      {"%ntid.", READS(warp.launch.threads[axis])},
      {"%ctaid.", READS(warp.block.position[axis])},
      {"%nctaid.", READS(warp.launch.blocks[axis])},
      {"%laneid", READS(lane)},
      {"%warpid", READS(warp.firstThread / warpSize)},
      {"%nwarpid", READS(warp.launch.model.threads / warpSize)},
      {"%smid", READS(warp.block.number % warp.launch.model.multiprocessors)},
      {"%nsmid", READS(warp.launch.model.multiprocessors)},
      {"%lanemask_eq", READS(1u << lane)},
      {"%lanemask_lt", READS(~(allLanes << lane))},
      {"%lanemask_le", READS(~(allLanes << lane << 1))},
      {"%lanemask_ge", READS(allLanes << lane)},
      {"%lanemask_gt", READS(allLanes << lane << 1)},
      {"%clock", READS(nanoseconds(warp))},
      {"%clock64", READS(nanoseconds(warp))},
      {"%globaltimer", READS(nanoseconds(warp))},
      {"%globaltimer_lo", READS(nanoseconds(warp))},
      {"%globaltimer_hi", READS(nanoseconds(warp) >> 32)},
      {"%dynamic_smem_size", READS(warp.launch.dynamicSharedBytes)},
      {"%total_smem_size", READS(roundUp(warp.block.shared.size(), warp.launch.model.sharedUnit))},
      {"WARP_SZ", READS(warpSize)},
  };
  return table;
}

} // namespace

std::optional<Slot> specialRegister(Decoder &decoder, std::string_view name) {
  if (name.starts_with('%') && name.find("cluster") != name.npos)
    decoder.refuse("clusters are not simulated");
  unsigned axis = 0;
  if (name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z")) {
    axis = name.back() - 'x';
    name.remove_suffix(1);
  }
  auto found = readers().find(name);
  if (found == readers().end())
    return std::nullopt;
  return decoder.apply(found->second, {}, axis);
}

} // namespace ompc::simulator
