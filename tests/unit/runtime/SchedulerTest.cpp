// The order in which the virtual GPU runs a team's threads, with kernels written in C++.
#include "abi/VirtualGpu.h"
#include "vgpu/Team.h"

#include <doctest/doctest.h>
#include <functional>

using namespace ompc;

namespace {

using Body = std::function<void(uint32_t thread)>;

void run(uint32_t teams, uint32_t threads, Body body) {
  static const abi::Ident place{.place = ";test;test;0;0;;"};
  static const abi::KernelEnvironment environment{.ident = &place};
  void *arguments[] = {&body};
  const auto start = [](void **given) {
    (*static_cast<Body *>(*given))(vgpu::Team::current->thread);
  };
  vgpu::launch({start, arguments, &environment}, {teams, threads});
}

} // namespace

TEST_CASE("every thread of every team runs once") {
  std::vector<int> runs(50 * 70);
  run(50, 70, [&](uint32_t thread) { ++runs[vgpu::Team::current->number * 70 + thread]; });
  CHECK(std::ranges::count(runs, 1) == 50 * 70);
}

TEST_CASE("a thread runs until it must wait, and no thread passes a barrier before all reach it") {
  std::string order;
  run(1, 3, [&](uint32_t thread) {
    order += char('a' + thread);
    __ompc_vgpu_sync_team();
    order += char('A' + thread);
  });
  CHECK(order == "abcABC");
}

TEST_CASE("a thread that has left does not hold up the team's barrier") {
  int passed = 0;
  run(1, 8, [&](uint32_t thread) {
    if (thread % 2 == 0) {
      __ompc_vgpu_sync_team();
      ++passed;
    }
  });
  CHECK(passed == 4);
}

TEST_CASE("the first threads have barriers of their own while the rest wait for the team") {
  std::string order;
  run(1, 3, [&](uint32_t thread) {
    if (thread < 2) {
      __ompc_vgpu_sync_threads(2, nullptr);
      order += 'r';
    }
    __ompc_vgpu_sync_team();
    order += 't';
  });
  CHECK(order == "rrttt");
}

TEST_CASE("a shuffle moves words down within each warp") {
  std::vector<uint64_t> received(64);
  run(1, 64, [&](uint32_t thread) { received[thread] = __ompc_vgpu_shuffle_down(thread, 5, 32); });
  CHECK(received[0] == 5);
  CHECK(received[26] == 31);
  CHECK(received[27] == 27);
  CHECK(received[32] == 37);
}

TEST_CASE("a thread that polls gives the others their turn") {
  volatile bool isSet = false;
  int polls = 0;
  run(1, 2, [&](uint32_t thread) {
    if (thread == 1)
      isSet = true;
    for (; !isSet; ++polls)
      __ompc_vgpu_poll(0);
  });
  CHECK(polls > 0);
}
