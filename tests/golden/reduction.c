// In a flat kernel each thread sums its share and calls __ompc_reduce_grid, with the operator as a
// function. The stub asks for a slot of 16 bytes for each team.
// golden: reduction.host.ll
// golden: reduction.nvptx.ll --offload-device-only --offload-arch=sm_90
// golden: reduction.amdgcn.ll --offload-device-only --offload-arch=gfx90a
// show: ^@(sum_of|combine)$|omp_offloading.*_l\d+$|kernel_environment|offload_(maptypes|sizes)
double sum_of(int n, const double *x) {
  double sum = 0;
#pragma omp target teams distribute parallel for map(to : x[:n]) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i];
  return sum;
}
