// A long chain of deferred regions runs in order, among the host's own tasks too, and goes on while
// the host does not wait for it.
#include <assert.h>
#include <omp.h>

enum { LINKS = 600 };

static void chain(int hostEvery) {
  unsigned value = 1, expected = 1;
  for (int link = 1; link <= LINKS; link++) {
    expected = expected * 3 + link;
    if (hostEvery && link % hostEvery == 0) {
#pragma omp task depend(inout : value) shared(value)
      value = value * 3 + link;
    } else {
#pragma omp target nowait depend(inout : value) map(value)
      value = value * 3 + link;
    }
  }
#pragma omp taskwait
  assert(value == expected);
}

int main(void) {
  int stage = 0, last = 0, seen = 0;
#pragma omp target nowait depend(out : stage) map(stage)
  stage = 1;
#pragma omp target nowait depend(in : stage) if (0) map(stage, last)
#pragma omp atomic write
  last = stage + 1;
  while (!seen) {
#pragma omp atomic read
    seen = last;
  }
#pragma omp taskwait
  assert(seen == 2);

  chain(0);
  chain(7);
#pragma omp parallel num_threads(3)
  chain(omp_get_thread_num() * 5);
}
