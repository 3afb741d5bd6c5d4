// Worksharing on the host where libomp has ways of its own: a thread that is alone, ordered loops
// whose nests have empty corners, and tasks in a team that has started no threads.
#include <assert.h>

static int three_sections(int threads) {
  int ran[3] = {0}, last = 0;
#pragma omp parallel sections num_threads(threads) lastprivate(last)
  {
    ran[0]++;
#pragma omp section
    ran[1]++;
#pragma omp section
    last = ++ran[2];
  }
  return ran[0] * 1000 + ran[1] * 100 + ran[2] * 10 + last;
}

static long triangle_in_order(int threads) {
  long digits = 0;
#pragma omp parallel for collapse(2) ordered schedule(dynamic, 2) num_threads(threads)
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < i; j++) {
#pragma omp ordered
      digits = digits * 10 + j + 1;
    }
  return digits;
}

static void add_in_task(int *sum, int term) {
#pragma omp task depend(inout: *sum)
  *sum += term;
}

static int tasks_in_teams(int teams) {
  int sum = 0;
#pragma omp target teams distribute reduction(+: sum) num_teams(teams) if(0)
  for (int i = 1; i <= 4; i++) {
    int part = 0;
    add_in_task(&part, i);
#pragma omp task shared(part) depend(inout: part)
    part *= 10;
#pragma omp taskwait
#pragma omp taskloop reduction(+: part)
    for (int j = 0; j < 3; j++)
      part++;
    sum += part;
  }
  return sum;
}

int main(void) {
  for (int threads = 1; threads <= 4; threads++) {
    assert(three_sections(threads) == 1111);
    assert(triangle_in_order(threads) == 1121231234);
    assert(tasks_in_teams(threads) == 112);
  }
#pragma omp parallel num_threads(2)
  assert(three_sections(2) == 1111 && tasks_in_teams(1) == 112);
}
