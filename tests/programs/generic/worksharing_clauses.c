// ordered, linear, lastprivate, copyprivate and team memory, on the device and on the host.
#include <assert.h>
#include <omp.h>

enum { N = 150 };

static void orphaned(int *list, int *length, int i) {
#pragma omp ordered
  list[(*length)++] = i;
}

static void run(int on_device) {
  int list[N], length = 0, chain[N] = {0}, j = 5, last = -1, found = -1, wrong = 0, section = 0;
#pragma omp target parallel if(target : on_device) num_threads(on_device ? 37 : 3)                 \
    map(list, length, chain, j, last, found, section) reduction(+ : wrong)
  {
#pragma omp for ordered schedule(dynamic, 2) nowait
    for (int i = 0; i < N; i++)
      if (i % 3 == 0)
        orphaned(list, &length, i);
#pragma omp for ordered(1)
    for (int i = 1; i < N; i++) {
#pragma omp ordered depend(sink : i - 1)
      chain[i] = chain[i - 1] + i;
#pragma omp ordered depend(source)
    }
#pragma omp for linear(j : 2) firstprivate(last) lastprivate(last) schedule(static, 7)
    for (int i = 0; i < N; i++) {
      wrong += j != 5 + 2 * i;
      j += 2;
      last = i;
    }
#pragma omp for lastprivate(conditional : found) schedule(static, 4)
    for (int i = 0; i < N; i++)
      if (i % 61 == 3)
        found = i;
#pragma omp sections lastprivate(section)
    {
      section = 1;
#pragma omp section
      section = 2;
    }
    int secret[100];
#pragma omp single copyprivate(secret)
    secret[99] = 42;
    wrong += secret[99] != 42;
  }
  assert(length == N / 3 && chain[N - 1] == N * (N - 1) / 2 && wrong == 0);
  for (int i = 0; i < length; i++)
    assert(list[i] == 3 * i);
  assert(j == 5 + 2 * N && last == N - 1 && found == 125 && section == 2);
}

static void team_memory(void) {
  int wrong = 0;
#pragma omp target teams num_teams(5) thread_limit(64) reduction(+ : wrong)
#pragma omp parallel reduction(+ : wrong)
  {
    static int tile[64];
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
    const int me = omp_get_thread_num(), other = omp_get_num_threads() - 1 - me;
    tile[me] = 1000 * omp_get_team_num() + me;
#pragma omp barrier
    wrong += tile[other] != 1000 * omp_get_team_num() + other;
  }
  assert(wrong == 0);
}

static void levels(void) {
  int wrong = 0;
#pragma omp target map(wrong)
  {
    wrong += omp_get_level() != 0 || omp_get_team_size(0) != 1 || omp_get_team_size(1) != -1;
    omp_set_num_threads(3);
#pragma omp parallel reduction(+ : wrong)
    {
      const int me = omp_get_thread_num(), size = omp_get_num_threads();
      wrong += size > 3;
#pragma omp parallel reduction(+ : wrong)
      wrong += omp_get_level() != 2 || omp_get_ancestor_thread_num(1) != me ||
               omp_get_team_size(1) != size || omp_get_active_level() != (size > 1);
#pragma omp task final(1) shared(wrong)
      wrong += !omp_in_final();
    }
  }
  assert(wrong == 0);
}

int main(void) {
  run(1);
  run(0);
  team_memory();
  levels();
  return 0;
}
