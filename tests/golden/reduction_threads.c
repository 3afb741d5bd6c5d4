// The threads of one team combine their copies in __ompc_reduce_threads, which needs no buffer.
// golden: reduction_threads.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: f_parallel$
void f(int sum) {
#pragma omp target parallel reduction(+ : sum)
  sum++;
}
