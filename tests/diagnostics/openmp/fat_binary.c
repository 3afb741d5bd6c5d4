// flags: --offload-arch=sm_90,cpu
// One stub launches a kernel on all devices.
void fill(int *p) {
#pragma omp target map(p[0:64]) // error: kernel-differs-by-device
#pragma omp metadirective when(device={kind(gpu)}: teams distribute parallel for) otherwise(simd)
  for (int i = 0; i < 64; i++)
    p[i] = i;
}
