// With a chunk, an outer loop steps from one chunk of the thread to its next.
// golden: schedule_chunked.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: ^@f$
void work(long);

#pragma omp declare target
void f(void) {
#pragma omp for schedule(static, 4) nowait
  for (long i = 0; i < 1000; i++)
    work(i);
}
#pragma omp end declare target
