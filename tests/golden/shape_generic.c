// A generic kernel has mode 1. Only the main thread gets -1 from __kmpc_target_init, and the
// workers reach the parallel region through its wrapper.
// golden: shape_generic.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: omp_offloading.*_l\d+$|kernel_environment|f_parallel
void prepare(void), work(void);

void f(void) {
#pragma omp target
  {
    prepare();
#pragma omp parallel
    work();
  }
}
