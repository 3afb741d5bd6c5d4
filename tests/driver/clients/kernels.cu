// Ordinary CUDA, for nvcc to compile to PTX. Each kernel fills one int for each thread.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <cuda_fp16.h>

#define KERNEL(name) extern "C" __global__ void name(int *out)
#define T int(threadIdx.x)

KERNEL(blockReduce) {
  __shared__ cub::BlockReduce<double, 128>::TempStorage storage;
  double sum = cub::BlockReduce<double, 128>(storage).Sum(T + 0.5);
  out[T] = T == 0 ? int(sum) : 0;
}

KERNEL(blockScan) {
  __shared__ cub::BlockScan<int, 128>::TempStorage storage;
  cub::BlockScan<int, 128>(storage).ExclusiveSum(T, out[T]);
}

KERNEL(blockSort) {
  __shared__ cub::BlockRadixSort<int, 128, 2>::TempStorage storage;
  int keys[2] = {T * 74 % 256 - 100, (T * 74 + 37) % 256 - 100};
  cub::BlockRadixSort<int, 128, 2>(storage).Sort(keys);
  out[T] = keys[1];
}

KERNEL(warpScan) {
  __shared__ cub::WarpScan<float, 8>::TempStorage storage[16];
  float sum;
  cub::WarpScan<float, 8>(storage[T / 8]).InclusiveSum(1.0f, sum);
  out[T] = sum;
}

KERNEL(warpReduce) {
  __shared__ cub::WarpReduce<int>::TempStorage storage[4];
  out[T] = __shfl_sync(~0u, cub::WarpReduce<int>(storage[T / 32]).Sum(T), 0);
}

KERNEL(tiles) {
  namespace cg = cooperative_groups;
  out[T] = cg::reduce(cg::tiled_partition<4>(cg::this_thread_block()), T, cg::greater<int>());
}

KERNEL(votes) {
  out[T] = __popc(__match_any_sync(~0u, T % 4)) + __syncthreads_count(T < 100) + __any_sync(~0u, T == 40);
}

KERNEL(rounding) {
  float third = __fdiv_ru(T + 1, 3 * T + 3) - __fdiv_rd(T + 1, 3 * T + 3);
  out[T] = third * (1 << 25) + __double2int_rn(T + 0.5) + __half2int_rz(__hmul(__int2half_rn(T), __float2half(0.5f)));
}

KERNEL(maths) { out[T] = lrint(1000 * sin(T * 1e10)) + lrintf(powf(T, 1.5f)); }

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

KERNEL(heap) {
  int *own = static_cast<int *>(malloc(4));
  *own = fibonacci(T % 10);
  out[T] = atomicExch(own, 0);
  free(own);
  if (T == 3)
    printf("%s %5.2f %lld|", "thread", 3.0, 1LL << 40);
}

// A grid of 2 x 2 x 2 blocks with 4 x 2 x 2 threads each.
KERNEL(threeDimensions) {
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  extern __shared__ int mirror[];
  mirror[15 - thread] = thread;
  __syncthreads();
  out[16 * block + thread] = 100 * block + mirror[thread];
}
