// golden: state_machine.ll --offload-device-only --offload-arch=sm_90 -O1
// `prepare` keeps the kernel generic. It starts no parallel region, so the workers need not call
// through a pointer: they get a state machine that knows the kernel's one region.
__attribute__((assume("omp_no_parallelism"))) void prepare(void);
void work(void);

void kernel(void) {
#pragma omp target
  {
    prepare();
#pragma omp parallel
    work();
  }
}
