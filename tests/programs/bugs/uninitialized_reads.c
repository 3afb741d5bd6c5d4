// Device memory that never got a value is read, there or after it has been copied back.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 32 };
static volatile double sink;

static void allocated_only(void) {
  int input[N] = {1}, got;
#pragma omp target enter data map(alloc: input)
#pragma omp target map(to: input) map(from: got)
  got = input[0]; // bug: uninitialized input
#pragma omp target exit data map(delete: input)
}

static void reduction_into_from(void) {
  double sum = 0;
#pragma omp target teams distribute parallel for map(from: sum) reduction(+: sum) // bug: uninitialized sum
  for (int i = 0; i < N; i++)
    sum += i;
}

static void inner_reduction_into_from(void) {
  int counts[4] = {0};
#pragma omp target map(from: counts)
#pragma omp parallel for reduction(+: counts[0:4]) // bug: uninitialized counts
  for (int i = 0; i < N; i++)
    counts[i % 4]++;
}

static void atomic_into_from(void) {
  int count = 0;
#pragma omp target teams distribute parallel for map(from: count)
  for (int i = 0; i < N; i++) {
#pragma omp atomic
    count++; // bug: uninitialized count
  }
}

static void border_never_written(void) {
  double v[N] = {0};
#pragma omp target teams distribute parallel for map(from: v)
  for (int i = 1; i < N - 1; i++)
    v[i] = i;
  sink = v[1];
  sink = v[N - 1]; // bug: uninitialized v
#pragma omp target map(tofrom: v)
  v[1] = v[0]; // the same cause, which is told once
}

static void partly_updated(void) {
  char text[N] = "half of it", got;
#pragma omp target data map(alloc: text)
  {
#pragma omp target update to(text[0:5])
#pragma omp target map(from: got)
    got = text[5]; // bug: uninitialized text
  }
}

static void one_member_written(void) {
  struct { int low, high; } range;
#pragma omp target map(from: range)
  range.low = -1;
  sink = range.low;
  sink = range.high; // bug: uninitialized range.high
}

static void by_hand(void) {
  int back[N], *raw = omp_target_alloc(sizeof back, 0);
#pragma omp target is_device_ptr(raw)
  raw[0] = 1;
  omp_target_memcpy(back, raw, sizeof back, 0, 0, omp_get_initial_device(), 0);
  sink = back[2]; // bug: uninitialized back
  omp_target_free(raw, 0);
}

static void from_malloc(void) {
#pragma omp target
  {
    int *scratch = malloc(N * sizeof *scratch);
    scratch[0] += 1; // bug: uninitialized scratch
    free(scratch);
  }
}

int main(void) {
  allocated_only();
  reduction_into_from();
  inner_reduction_into_from();
  atomic_into_from();
  border_never_written();
  partly_updated();
  one_member_written();
  by_hand();
  from_malloc();
  puts("reached the end");
}
