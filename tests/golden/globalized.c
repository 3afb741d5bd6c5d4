// The main thread shares count with its workers, so count gets its room from __kmpc_alloc_shared
// and not on the stack.
// golden: globalized.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: omp_offloading.*_l\d+$
void work(int *);

void f(void) {
#pragma omp target
  {
    int count = 42;
#pragma omp parallel
    work(&count);
  }
}
