// The one function that sizes a launch, for the launcher and for --explain.
#include "abi/LaunchShape.h"

#include <doctest/doctest.h>

using namespace ompc::abi;

namespace {

constexpr Capacity Gpu{Capacity::Kind::Gpu, 132}, Virtual{Capacity::Kind::VirtualGpu, 2},
    Cpu{Capacity::Kind::Cpu, 4};
constexpr uint32_t FlatLoop = Flat | HasTeams | ThreadsShareLoop;

uint32_t threads(const LaunchRequest &request, const Capacity &device = Gpu) {
  return chooseThreads(request, device).count;
}

uint32_t teams(const LaunchRequest &request, const Capacity &device = Gpu) {
  return chooseTeams(request, device, threads(request, device)).count;
}

} // namespace

TEST_CASE("a team has the threads that its regions ask for, up to its limit") {
  CHECK(threads({.threads = 48}) == 48);
  CHECK(threads({.threadLimit = 64, .threads = 48}) == 48);
  CHECK(threads({.threadLimit = 32, .threads = 48}) == 32);
  CHECK(chooseThreads({.threadLimit = 32, .threads = 48}, Gpu).reason == Choice::Limit);
  CHECK(threads({.threads = 1024, .mostThreads = 512}) == 512);
  CHECK(threads({.threads = 48}, Cpu) == 1);
}

TEST_CASE("a region that asks for nothing gets the limit, or else the default") {
  CHECK(threads({}) == DefaultTeamSize);
  CHECK(threads({.threadLimit = 300}) == 300);
  CHECK(threads({.kernelTraits = SomeRegionsOpen, .threads = 4}) == DefaultTeamSize);
  CHECK(threads({.kernelTraits = SomeRegionsOpen, .threads = 200}) == 200);
  CHECK(threads({.kernelTraits = SomeRegionsOpen, .threadLimit = 64, .threads = 4}) == 64);
}

TEST_CASE("a kernel with no parallel region has one thread, unless it has a limit") {
  CHECK(threads({.kernelTraits = NeverParallel}) == 1);
  CHECK(threads({.kernelTraits = NeverParallel, .threadLimit = 64}) == 64);
}

TEST_CASE("a flat loop gets the warps and the teams that it fills") {
  CHECK(threads({.kernelTraits = FlatLoop, .tripCount = 33}) == 64);
  CHECK(teams({.kernelTraits = FlatLoop, .tripCount = 257}) == 2);
  CHECK(teams({.kernelTraits = FlatLoop, .tripCount = 1 << 28}) == 1 << 20);
  CHECK(teams({.kernelTraits = FlatLoop, .tripCount = 1 << 28}, Virtual) == 8);
  CHECK(teams({.kernelTraits = FlatLoop, .teams = 5, .tripCount = 2}) == 5);
}

TEST_CASE("a reduction has no more teams than are resident, or than its copies may take") {
  LaunchRequest request{
      .kernelTraits = FlatLoop, .tripCount = 1 << 28, .reductionBytesPerTeam = 16};
  CHECK(teams(request) == 132 * 8);
  for (const uint64_t bytes : {1 << 10, 1 << 18, 8 << 20, 32 << 20}) {
    request.reductionBytesPerTeam = bytes;
    CHECK(bytes * teams(request) * threads(request) == request.reductionBudget);
  }
}

TEST_CASE("a team gets the warps that its inner loop fills") {
  CHECK(threads({.innerTripCount = 20}) == 32);
  CHECK(threads({.innerTripCount = 65}) == 96);
  CHECK(threads({.innerTripCount = 1024}) == 256);
  CHECK(threads({.innerTripCount = 1024}, Virtual) == DefaultTeamSize);
  CHECK(threads({.threadLimit = 64, .innerTripCount = 20}) == 64);
}

TEST_CASE("without teams there is one, but for a flat loop on the cores") {
  CHECK(teams({.kernelTraits = Flat, .tripCount = 5000}) == 1);
  CHECK(teams({.kernelTraits = Flat, .tripCount = 5000}, Cpu) == 32);
  CHECK(teams({.kernelTraits = Flat, .threads = 1, .tripCount = 5000}, Cpu) == 1);
}
