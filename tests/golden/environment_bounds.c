// The constants of num_teams and thread_limit stand in the kernel environment, as its most threads
// and its most teams.
// golden: environment_bounds.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: kernel_environment
void f(int *a) {
#pragma omp target teams distribute parallel for num_teams(40) thread_limit(64)
  for (int i = 0; i < 1000; i++)
    a[i] = i;
}
