// One side reads its copy after the other side has changed its own.
#include <stdio.h>
#include <string.h>

enum { N = 16 };
static volatile int sink;

int scale = 1;
#pragma omp declare target enter(scale)

static void missing_update_to(void) {
  int a[N] = {0}, got;
#pragma omp target data map(to: a)
  {
    a[3] = 7;
#pragma omp target map(to: a) map(from: got)
    got = a[3]; // bug: stale a
  }
}

static void changed_by_libc(void) {
  int a[N] = {0}, b[N] = {1}, got;
#pragma omp target data map(to: a, b)
  {
    sscanf("42", "%d", &a[5]);
    memset(b, 0, sizeof b);
#pragma omp target map(from: got)
    {
      got = a[5];  // bug: stale a
      got += b[0]; // bug: stale b
    }
  }
}

static void declared_for_the_device(void) {
  int got;
  scale = 10;
#pragma omp target map(from: got)
  got = scale; // bug: stale scale
#pragma omp target
  scale = 3;
  sink = scale; // bug: stale scale
}

static void inner_map_copies_nothing(void) {
  int a[N] = {0}, copy[N];
#pragma omp target enter data map(to: a)
#pragma omp target map(tofrom: a)
  a[1] = 1;
  sink = a[1];                  // bug: stale a
  memcpy(copy, a, sizeof copy); // the same cause, which is told once
#pragma omp target exit data map(release: a)
  sink = a[1];
}

static void result_lost_between_kernels(void) {
  int middle[N] = {0}, got;
#pragma omp target map(to: middle)
  middle[2] = 5;
#pragma omp target map(to: middle) map(from: got)
  got = middle[2]; // bug: stale middle
}

static void firstprivate_takes_the_hosts(void) {
  int norm = 0, got;
#pragma omp target data map(tofrom: norm)
  {
#pragma omp target teams distribute parallel for reduction(+: norm)
    for (int i = 0; i < N; i++)
      norm += i;
#pragma omp target map(from: got)
    got = norm; // bug: stale norm
  }
}

static void overwritten_when_the_region_ends(void) {
  int a[N] = {0};
#pragma omp target data map(tofrom: a)
  a[0] = 9;
  sink = a[0]; // bug: stale a
}

static void last_value_left_behind(void) {
  int last = 0;
#pragma omp target parallel for map(to: last) lastprivate(last)
  for (int i = 0; i < N; i++)
    last = i;
  sink = last; // bug: stale last
}

static void half_updated(void) {
  int a[N] = {0};
#pragma omp target data map(to: a)
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
      a[i] = i;
#pragma omp target update from(a[0:N / 2])
    sink = a[N / 2]; // bug: stale a
  }
}

int main(void) {
  missing_update_to();
  changed_by_libc();
  declared_for_the_device();
  inner_map_copies_nothing();
  result_lost_between_kernels();
  firstprivate_takes_the_hosts();
  overwritten_when_the_region_ends();
  last_value_left_behind();
  half_updated();
  puts("reached the end");
}
