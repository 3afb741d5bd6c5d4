// A program gets the teams and threads that it asks for. Otherwise the shape follows from the
// trip count and the size of the device, and never from timing, so that reductions repeat.
#include "host/LaunchShape.h"

#include <algorithm>

namespace ompc {
namespace {

uint32_t chooseThreads(const LaunchRequest &request, const Capacity &capacity) {
  if (capacity.kind == Device::Kind::Cpu)
    return 1;
  if (request.threads)
    return request.threads;
  if (request.kernelTraits & abi::NeverParallel)
    return 1;
  if (!(request.kernelTraits & abi::Flat))
    return abi::DefaultTeamSize;
  // A short loop has no work for more warps.
  const uint32_t usual = (capacity.kind == Device::Kind::Gpu ? 2 : 1) * abi::DefaultTeamSize;
  return request.tripCount && request.tripCount < usual
             ? (request.tripCount + capacity.warpSize - 1) / capacity.warpSize * capacity.warpSize
             : usual;
}

/// Enough teams to keep the device busy.
uint64_t teamsToFill(const LaunchRequest &request, const Capacity &capacity, uint32_t threads) {
  switch (capacity.kind) {
  case Device::Kind::Cpu:
    // Several to a core, so that uneven iterations even out.
    return (request.tripCount || request.kernelTraits & abi::Flat ? 8 : 1) * capacity.processors;
  case Device::Kind::VirtualGpu:
    // The same on any small machine, so that a class sees the same numbers.
    return std::max(request.kernelTraits & abi::Flat ? 8U : 16U, capacity.processors);
  case Device::Kind::Gpu:
    break;
  }
  // Short-lived teams stream memory best, but each team of a reduction leaves a slot to fold.
  if (request.kernelTraits & abi::Flat && request.tripCount && !request.reductionBytesPerTeam)
    return INT32_MAX / threads;
  constexpr uint32_t ResidentThreads = 2048, ResidentTeams = 32;
  return uint64_t(capacity.processors) * std::clamp(ResidentThreads / threads, 1U, ResidentTeams);
}

uint32_t chooseTeams(const LaunchRequest &request, const Capacity &capacity, uint32_t threads) {
  // Nothing in a flat kernel can tell teams from threads, and on `cpu` only teams use the cores.
  const bool spreads = capacity.kind == Device::Kind::Cpu && request.kernelTraits & abi::Flat;
  if (!(request.kernelTraits & abi::HasTeams) && !(spreads && request.threads != 1))
    return 1;
  if (request.teams)
    return request.teams;

  uint64_t teams = std::min<uint64_t>(teamsToFill(request, capacity, threads), request.mostTeams);
  const uint32_t perTeam = request.kernelTraits & abi::ThreadsShareLoop ? threads : 1;
  if (request.tripCount)
    teams = std::min(teams, (request.tripCount - 1) / perTeam + 1);
  if (request.kernelTraits & abi::SeveralTeams)
    teams = std::max<uint64_t>(teams, 2);
  constexpr uint64_t ReductionBudget = 64 << 20;
  if (request.reductionBytesPerTeam)
    teams = std::min(teams, ReductionBudget / request.reductionBytesPerTeam + 1);
  return uint32_t(teams);
}

} // namespace

LaunchShape chooseShape(const LaunchRequest &request, const Capacity &capacity) {
  const uint32_t threads = std::min(chooseThreads(request, capacity), request.mostThreads);
  return {chooseTeams(request, capacity, threads), threads};
}

} // namespace ompc
