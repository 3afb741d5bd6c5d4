// On sm_90 a critical section is a lock. The lanes of an AMD wavefront cannot wait for each other,
// so there they take turns.
// golden: critical.nvptx.ll --offload-device-only --offload-arch=sm_90
// golden: critical.amdgcn.ll --offload-device-only --offload-arch=gfx90a
// show: ^@f$
void work(void);

#pragma omp declare target
void f(void) {
#pragma omp critical
  work();
}
#pragma omp end declare target
