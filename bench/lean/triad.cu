extern "C" __global__ void triad(int n, double s, const double *b, const double *c, double *a) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) a[i] = b[i] + s * c[i];
}
