// prepare keeps the kernel generic. It starts no parallel region, so the workers need not call
// through a pointer: they get a state machine that knows the kernel's one region.
// golden: state_machine.nvptx.ll --offload-device-only --offload-arch=sm_90 -O1
// show: omp_offloading.*_l\d+$|kernel_environment
__attribute__((assume("omp_no_parallelism"))) void prepare(void);
void work(void);

void f(void) {
#pragma omp target
  {
    prepare();
#pragma omp parallel
    work();
  }
}
