// environment: OMP_CANCELLATION=true
// Each kind of construct ends early on the host, and the next one runs as usual.
#include <assert.h>
#include <omp.h>

int main(void) {
  for (int round = 0; round < 20; round++) {
    int after = 0, sum = 0, tasks = 0;
#pragma omp parallel num_threads(6) reduction(+: after)
    {
#pragma omp for schedule(dynamic, 1000000)
      for (long i = 0; i < 1000000000; i++) {
#pragma omp cancel for if(i == 5)
      }
#pragma omp for reduction(+: sum)
      for (int i = 0; i < 100; i++) {
#pragma omp cancellation point for
        sum++;
      }
#pragma omp sections
      {
#pragma omp cancel sections
        after += 1000;
      }
      if (omp_get_thread_num() == 1) {
#pragma omp cancel parallel
      }
#pragma omp for reduction(+: tasks)
      for (int i = 0; i < 100; i++)
        ;
      after++;
    }
    assert(sum == 100 && after == 0);

#pragma omp parallel for num_threads(2)
    for (long i = 0; i < 1L << 50; i++) {
#pragma omp cancel for
    }

#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskloop num_tasks(50) shared(tasks)
    for (int i = 0; i < 100; i++) {
#pragma omp cancel taskgroup
      tasks = 1;
    }
    assert(tasks == 0);
  }

  // A device has cancellation off.
  int count = 0;
#pragma omp target parallel for reduction(+: count)
  for (int i = 0; i < 100; i++) {
#pragma omp cancel for if(!omp_get_cancellation())
    count++;
  }
  assert(count == 100);
}
