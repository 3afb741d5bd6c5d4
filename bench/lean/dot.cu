#include <cub/block/block_reduce.cuh>

// CUB needs the size of a block at compile time, and this is ompc's for a flat kernel.
extern "C" __global__ void dot(int n, const double *x, const double *y, double *sum) {
  using Reduce = cub::BlockReduce<double, 256>;
  __shared__ Reduce::TempStorage room;
  double mine = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) mine += x[i] * y[i];
  mine = Reduce(room).Sum(mine);
  if (threadIdx.x == 0) atomicAdd(sum, mine);
}
