// A generic kernel (mode 1) becomes SPMD (mode 3). count moves to shared memory, and the serial
// write to it gets a guard: thread 0 makes it, between two barriers.
// golden: spmdization.before.ll --offload-device-only --offload-arch=sm_90
// golden: spmdization.after.ll --offload-device-only --offload-arch=sm_90 -O1
// show: omp_offloading.*_l\d+$|kernel_environment|count_shared
void work(int *);

void f(void) {
#pragma omp target teams
  {
    int count = 42;
#pragma omp parallel
    work(&count);
  }
}
