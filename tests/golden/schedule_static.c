// schedule(static) is one block for each thread on a GPU too: the chunk is 0.
// golden: schedule_static.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: ^@f$
void work(long);

#pragma omp declare target
void f(void) {
#pragma omp for schedule(static) nowait
  for (long i = 0; i < 1000; i++)
    work(i);
}
#pragma omp end declare target
