// Each team gets one block of the iterations from __kmpc_distribute_static_init.
// golden: distribute.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: omp_offloading.*_l\d+$
void f(int *a) {
#pragma omp target teams distribute
  for (int i = 0; i < 1000; i++)
    a[i] = i;
}
