// With no schedule, the host deals blocks (34), a GPU deals chunks of 1 (33), and the virtual GPU
// asks its runtime.
// golden: schedule_default.host.ll
// golden: schedule_default.nvptx.ll --offload-device-only --offload-arch=sm_90
// golden: schedule_default.vgpu.ll --offload-device-only
// show: ^@f$
void work(long);

#pragma omp declare target
void f(void) {
#pragma omp for nowait
  for (long i = 0; i < 1000; i++)
    work(i);
}
#pragma omp end declare target
