// Threads and teams that nothing orders, though on the virtual GPU each result comes out right.
#include <omp.h>
#include <stdio.h>

enum { N = 64 };
static int a[N];

static void shared_temporary(void) {
  int t;
#pragma omp target teams distribute parallel for map(tofrom: a)
  for (int i = 0; i < N; i++) {
    t = 2 * i; // bug: race t
    a[i] = t;
  }
}

static void inner_loop_variable(void) {
  int j;
#pragma omp target parallel for map(tofrom: a)
  for (int i = 0; i < N; i++)
    for (j = 0; j < 4; j++) // bug: race j
      a[i] += 1;
}

static void in_place(void) {
#pragma omp target teams distribute parallel for map(tofrom: a)
  for (int i = 0; i < N - 1; i++)
    a[i] = a[i + 1]; // bug: race a
}

static void histogram(void) {
  char bins[4] = {0};
#pragma omp target teams distribute parallel for map(tofrom: bins)
  for (int i = 0; i < N; i++)
    bins[i % 4]++; // bug: race bins
}

static void critical_across_teams(void) {
  int count = 0;
#pragma omp target teams distribute parallel for map(tofrom: count)
  for (int i = 0; i < N; i++) {
#pragma omp critical
    count++; // bug: race count
  }
}

static void lock_across_teams(void) {
  int count = 0;
  omp_lock_t lock;
#pragma omp target map(from: lock)
  omp_init_lock(&lock);
#pragma omp target teams distribute parallel for map(tofrom: count)
  for (int i = 0; i < N; i++) {
    omp_set_lock(&lock);
    count++; // bug: race count
    omp_unset_lock(&lock);
  }
}

static void two_critical_names(void) {
  int count = 0;
#pragma omp target parallel num_threads(2) map(tofrom: count)
  if (omp_get_thread_num() == 0) {
#pragma omp critical(up)
    count++;
  } else {
#pragma omp critical(down)
    count--; // bug: race count
  }
}

static void cleared_without_a_barrier(void) {
  int count;
#pragma omp target parallel num_threads(4) map(from: count)
  {
#pragma omp masked
    count = 0;
#pragma omp atomic
    count++; // bug: race count
  }
}

static void two_distribute_loops(void) {
  int b[N];
#pragma omp target teams num_teams(2) map(tofrom: a) map(from: b)
  {
#pragma omp distribute
    for (int i = 0; i < N; i++)
      a[i] = i; // bug: race a
#pragma omp distribute
    for (int i = 0; i < N; i++)
      b[i] = a[N - 1 - i];
  }
}

static void reduction_within_teams_only(void) {
  int sum = 0;
#pragma omp target teams map(tofrom: sum)
#pragma omp distribute parallel for reduction(+: sum) // bug: race sum
  for (int i = 0; i < N; i++)
    sum += i;
}

static void relaxed_flag(void) {
  int data = 0, flag = 0, got;
#pragma omp target parallel num_threads(2) map(tofrom: data, flag) map(from: got)
  if (omp_get_thread_num() == 0) {
    data = 1;
#pragma omp atomic write
    flag = 1;
  } else {
    for (int seen = 0; !seen;) {
#pragma omp atomic read
      seen = flag;
    }
    got = data; // bug: race data
  }
}

static void team_memory(void) {
#pragma omp target teams num_teams(1) map(tofrom: a)
  {
    int tile[N];
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
#pragma omp parallel num_threads(N)
    {
      int me = omp_get_thread_num();
      tile[me] = me; // bug: race tile
      a[me] = tile[N - 1 - me];
    }
  }
}

int main(void) {
  shared_temporary();
  inner_loop_variable();
  in_place();
  histogram();
  critical_across_teams();
  lock_across_teams();
  two_critical_names();
  cleared_without_a_barrier();
  two_distribute_loops();
  reduction_within_teams_only();
  relaxed_flag();
  team_memory();
  puts("reached the end");
}
