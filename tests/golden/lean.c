// Nothing of the runtime is left in a lean kernel. The tile is a variable in shared memory
// (address space 3), both regions are inlined, and one barrier stands between them.
// golden: lean.nvptx.ll --offload-device-only --offload-arch=sm_90 -O1
// show: omp_offloading.*_l\d+$|tile
void reverse(float *a) {
#pragma omp target teams num_teams(1) thread_limit(64) is_device_ptr(a)
  {
    float tile[64];
#pragma omp parallel for
    for (int i = 0; i < 64; i++)
      tile[i] = a[i];
#pragma omp parallel for
    for (int i = 0; i < 64; i++)
      a[i] = tile[63 - i];
  }
}
