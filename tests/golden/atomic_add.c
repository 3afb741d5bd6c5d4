// An atomic add is one instruction. On a GPU its scope is the device, and not the whole system.
// golden: atomic_add.host.ll
// golden: atomic_add.nvptx.ll --offload-device-only --offload-arch=sm_90
// golden: atomic_add.amdgcn.ll --offload-device-only --offload-arch=gfx90a
// show: ^@f$
#pragma omp declare target
void f(float *x) {
#pragma omp atomic
  *x += 1;
}
#pragma omp end declare target
