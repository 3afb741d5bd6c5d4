// golden: reduction.host.ll
// golden: reduction.nvptx.ll --offload-device-only --offload-arch=sm_90
// golden: reduction.amdgcn.ll --offload-device-only --offload-arch=gfx90a
// A flat kernel with a cross-team reduction, its stub and its host fallback.
double sum_of(int n, const double *x) {
  double sum = 0;
#pragma omp target teams distribute parallel for map(to : x[:n]) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i];
  return sum;
}
