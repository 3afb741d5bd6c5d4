// The host asks libomp for each chunk. A device deals the same chunks in turn, which dynamic
// allows.
// golden: schedule_dynamic.host.ll
// golden: schedule_dynamic.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: ^@f$
void work(long);

#pragma omp declare target
void f(void) {
#pragma omp for schedule(dynamic, 4) nowait
  for (long i = 0; i < 1000; i++)
    work(i);
}
#pragma omp end declare target
