// golden: spmdization.before.ll --offload-device-only --offload-arch=sm_90
// golden: spmdization.after.ll --offload-device-only --offload-arch=sm_90 -O1
// A generic kernel (mode 1) becomes SPMD (mode 3). `count` moves to shared memory, and the serial
// write to it gets a guard with a barrier on each side.
void work(int *count);

void rounds(void) {
#pragma omp target teams
  {
    int count = 42;
#pragma omp parallel
    work(&count);
  }
}
