// An SPMD kernel has mode 2. Every thread calls __kmpc_parallel_60, which gets no wrapper.
// golden: shape_spmd.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: omp_offloading.*_l\d+$|kernel_environment|f_parallel
void work(void);

void f(void) {
#pragma omp target teams
#pragma omp parallel
  work();
}
