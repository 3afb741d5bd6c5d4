// A flat kernel has mode 2 in its environment, and starts no parallel region. On a GPU, each thread
// runs one iteration of the slab that its last parameters describe. On AMD, each slot on the
// stack is cast from address space 5.
// golden: shape_flat.nvptx.ll --offload-device-only --offload-arch=sm_90
// golden: shape_flat.amdgcn.ll --offload-device-only --offload-arch=gfx90a
// show: omp_offloading.*_l\d+$|kernel_environment
void f(int *a) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 1000; i++)
    a[i] = i;
}
