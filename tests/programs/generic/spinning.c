// devices: vgpu
// Threads of one warp, and teams that are not yet running, get their turn while others spin.
#include <assert.h>
#include <omp.h>

int main(void) {
  int turn = 39, order = 0;
#pragma omp target parallel num_threads(40) map(turn, order)
  {
    int now;
    do {
#pragma omp atomic read acquire
      now = turn;
    } while (now != omp_get_thread_num());
    order = (order * 3 + now) % 1009;
#pragma omp atomic write release
    turn = now - 1;
  }
  int expected = 0;
  for (int i = 39; i >= 0; i--)
    expected = (expected * 3 + i) % 1009;
  assert(order == expected);

  int arrived = 0;
#pragma omp target teams num_teams(6) map(arrived)
  {
    int count;
#pragma omp atomic
    arrived++;
    do {
#pragma omp atomic read
      count = arrived;
    } while (count < 6);
  }
  assert(arrived == 6);
  return 0;
}
