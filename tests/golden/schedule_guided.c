// guided differs from dynamic only in the number that __kmpc_dispatch_init gets. A device deals
// single iterations.
// golden: schedule_guided.host.ll
// golden: schedule_guided.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: ^@f$
void work(long);

#pragma omp declare target
void f(void) {
#pragma omp for schedule(guided) nowait
  for (long i = 0; i < 1000; i++)
    work(i);
}
#pragma omp end declare target
