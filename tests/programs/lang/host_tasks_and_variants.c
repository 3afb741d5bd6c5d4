// Task reductions, dependences of every kind, allocators, and choosing code by its context.
#include <assert.h>
#include <omp.h>
#include <stdint.h>

static int on_gpu(void) { return 2; }
static int in_parallel(void) { return 3; }
#pragma omp declare variant(on_gpu) match(device = {kind(nohost)})
#pragma omp declare variant(in_parallel) match(construct = {parallel}, device = {kind(host)})
static int where(void) { return 1; }

static void variants(int many) {
  int device = 0, region = 0, threads = 0;
#pragma omp target map(device)
  device = where();
#pragma omp parallel num_threads(1)
  region = where();
#pragma omp metadirective when(user = {condition(many)} : parallel num_threads(3) reduction(+ : threads))
  threads++;
  assert(where() == 1 && device == 2 && region == 3 && threads == (many ? 3 : 1));
}

static void reductions(void) {
  long sum = 0, bins[4] = {0};
#pragma omp parallel num_threads(3)
#pragma omp single
#pragma omp taskgroup task_reduction(+ : sum, bins[1 : 2])
  for (int i = 1; i <= 20; i++) {
#pragma omp task in_reduction(+ : sum, bins[1 : 2])
    {
      sum += i;
      bins[1 + i % 2]++;
#pragma omp task in_reduction(+ : sum)
      sum += 1000;
    }
  }
  assert(sum == 20210 && bins[0] == 0 && bins[1] == 10 && bins[2] == 10);

  int last = 0;
#pragma omp parallel masked taskloop num_tasks(7) collapse(2) reduction(- : sum) lastprivate(last)
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 6; j++)
      sum -= last = i * j;
  assert(sum == 20210 - 150 && last == 20);
}

static void dependences(int n) {
  int parts[n], total = 0, late = 0;
  omp_event_handle_t event;
  omp_depend_t on_total;
#pragma omp depobj(on_total) depend(inout : total)
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    for (int i = 0; i < n; i++) {
#pragma omp task depend(out : parts[i]) affinity(parts[i]) priority(1)
      parts[i] = i;
    }
    for (int k = 0; k < 2; k++) {
#pragma omp task depend(iterator(i = 0 : n), in : parts[i]) depend(mutexinoutset : total)
      for (int i = 0; i < n; i++)
        total += parts[i];
    }
#pragma omp task detach(event) depend(depobj : on_total)
    total++;
#pragma omp task depend(in : total)
    late += total;
    late = 100;
    omp_fulfill_event(event);
  }
#pragma omp depobj(on_total) destroy
  assert(late == 100 + n * (n - 1) + 1);
}

static void allocators(void) {
  int aligned[3], wrong = 0;
#pragma omp allocate(aligned) align(256)
#pragma omp parallel num_threads(2) private(aligned) reduction(+ : wrong)                          \
    allocate(align(512), allocator(omp_default_mem_alloc) : aligned)
  wrong += (uintptr_t)aligned % 512 != 0;
  assert((uintptr_t)aligned % 256 == 0 && wrong == 0);
}

int main(void) {
  variants(0);
  variants(1);
  reductions();
  dependences(9);
  allocators();
  return 0;
}
