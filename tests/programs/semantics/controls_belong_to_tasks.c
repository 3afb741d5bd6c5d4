// Each task has its own control variables, on a device and in the host's fallback alike.
#include <assert.h>
#include <omp.h>

static int chunk(void) {
  omp_sched_t kind;
  int size;
  omp_get_schedule(&kind, &size);
  return size;
}

static void check(int onDevice) {
#pragma omp target if(onDevice)
  {
    assert(omp_get_level() == 0 && !omp_in_parallel() && !omp_in_explicit_task());
    omp_set_schedule(omp_sched_dynamic, 3);
    omp_set_dynamic(0);
#pragma omp parallel num_threads(4)
    {
      assert(chunk() == 3);
      omp_set_schedule(omp_sched_dynamic, 10 + omp_get_thread_num());
      omp_set_num_threads(1);
#pragma omp barrier
      assert(omp_get_max_threads() == 1);
#pragma omp task
      omp_set_schedule(omp_sched_dynamic, 99);
#pragma omp taskwait
      assert(chunk() == 10 + omp_get_thread_num());
    }
#pragma omp task
    omp_set_dynamic(1);
#pragma omp taskwait
    assert(chunk() == 3 && !omp_get_dynamic());
#pragma omp parallel num_threads(4)
    assert(chunk() == 3);
  }
}

int main(void) {
  omp_set_schedule(omp_sched_guided, 7);
  check(1);
  check(0);
#pragma omp parallel num_threads(2)
  {
    check(0);
    assert(chunk() == 7);
  }
  assert(chunk() == 7);
}
