// The host, or another construct, does not wait for a `nowait` construct.
#include <stdio.h>

enum { N = 64 };
static int a[N], b[N];
static volatile int sink;

static void reads_the_result(void) {
#pragma omp target map(from: a) nowait
  for (int i = 0; i < N; i++)
    a[i] = i;
  sink = a[5]; // bug: race a
#pragma omp taskwait
}

static void changes_the_input(void) {
#pragma omp target map(to: a) map(from: b) nowait
  for (int i = 0; i < N; i++)
    b[i] = a[i];
  a[0] = 1; // bug: race a
#pragma omp taskwait
}

static void two_kernels(void) {
#pragma omp target map(tofrom: a) nowait
  a[1] = 1;
#pragma omp target map(to: a) map(tofrom: b) nowait
  b[1] = a[1]; // bug: race a
#pragma omp taskwait
}

static void wrong_dependence(void) {
#pragma omp target data map(tofrom: a, b)
  {
#pragma omp target nowait depend(in: a)
    a[2] = 2;
#pragma omp target nowait depend(in: a) depend(out: b)
    b[2] = a[2]; // bug: race a
#pragma omp taskwait
  }
}

static void update_overtakes_the_kernel(void) {
#pragma omp target data map(to: a)
  {
#pragma omp target nowait
    a[3] = 33;
#pragma omp target update from(a) // bug: race a
#pragma omp taskwait
  }
}

static void kernel_overtakes_the_update(void) {
#pragma omp target data map(alloc: a) map(tofrom: b)
  {
#pragma omp target update to(a) nowait
#pragma omp target
    b[4] = a[4]; // bug: race a
#pragma omp taskwait
  }
}

static void waits_for_the_other_one(void) {
#pragma omp target map(tofrom: a) nowait depend(out: a)
  a[6] = 66;
#pragma omp target map(tofrom: b) nowait depend(out: b)
  b[6] = 66;
#pragma omp taskwait depend(in: a)
  sink = a[6];
  sink = b[6]; // bug: race b
#pragma omp taskwait
}

int main(void) {
  reads_the_result();
  changes_the_input();
  two_kernels();
  wrong_dependence();
  update_overtakes_the_kernel();
  kernel_overtakes_the_update();
  waits_for_the_other_one();
  puts("reached the end");
}
