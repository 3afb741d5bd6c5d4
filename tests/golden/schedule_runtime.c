// libomp knows the schedule by itself. A device asks __ompc_runtime_chunk for it.
// golden: schedule_runtime.host.ll
// golden: schedule_runtime.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: ^@f$
void work(long);

#pragma omp declare target
void f(void) {
#pragma omp for schedule(runtime) nowait
  for (long i = 0; i < 1000; i++)
    work(i);
}
#pragma omp end declare target
