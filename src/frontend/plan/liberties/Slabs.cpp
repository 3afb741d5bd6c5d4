// A GPU counts quickly in 32 bits, and divides slowly. So the host counts a flat kernel's
// iterations, cuts them into slabs of fewer than 2^31, and launches the kernel for each, with a
// multiplier in place of each divisor. If the launch has a thread for every iteration, the kernel
// needs no loop:
//
//   for (long n = me; n < rows * columns; n += all)        if (me < count) {
//     body(n / columns, n % columns);                 ->     i = me * multiplier >> shift;
//                                                            body(i, me - i * columns);
#include "frontend/plan/Planning.h"

namespace ompc {

static std::string obstacleToSlabs(const Plans &plans, const KernelPlan &kernel,
                                   bool isCountExact) {
  if (!plans.options.optimizations.allow(Optimization::Slabs))
    return SwitchedOff;
  if (!isCountExact)
    return "the device may have other bounds than the host";
  if (asksForChunks(*kernel.inChain(OMPD_for)))
    return "its schedule has chunks";
  // Each slab starts with new private copies, and adds to the original of a reduction.
  for (const RegionPlan *leaf : kernel.chain) {
    for (const VariablePlan &copy : leaf->variables) {
      if (outlivesIteration(*leaf, copy))
        return ("'" + copy.variable->name + "' may carry a value from one iteration to the next")
            .str();
      if (copy.isReproducibleSum)
        return ("'" + copy.variable->name + "' must be rounded only once").str();
    }
  }
  return "";
}

static const char *obstacleToNoLoop(const Plans &plans, const KernelPlan &kernel) {
  if (!plans.options.optimizations.allow(Optimization::NoLoop))
    return SwitchedOff;
  if (!(kernel.traits & abi::HasTeams) || kernel.teams || kernel.teamsCondition)
    return "the program has fixed the number of teams";
  if (!kernel.crossTeamReductions.empty())
    return "each team of a reduction leaves a result to combine";
  if (llvm::any_of(kernel.arrays, std::mem_fn(&KernelPlan::Array::isOnHeap)))
    return "the heap may limit the number of teams";
  return "";
}

void considerSlabs(const Plans &plans, RegionPlan &target, bool isCountExact) {
  KernelPlan &kernel = *target.kernel;
  // One stub serves all devices, so all have the traits. Only a GPU takes the liberties.
  const auto grant = [&](const Liberty &liberty, abi::KernelTrait trait) {
    if (plans.options.machine == abi::Capacity::Kind::Gpu)
      target.liberties.push_back(liberty);
    kernel.traits |= liberty.isGranted() ? trait : 0;
    return liberty.isGranted();
  };
  if (grant({Liberty::Slabs, obstacleToSlabs(plans, kernel, isCountExact)}, abi::TakesSlabs))
    grant({Liberty::NoLoop, obstacleToNoLoop(plans, kernel)}, abi::NoLoop);
}

} // namespace ompc
