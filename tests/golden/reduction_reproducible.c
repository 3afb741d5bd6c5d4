// A reproducible sum hands each term to __ompc_sum_add. Accumulators are merged exactly, and
// rounded once.
// golden: reduction_reproducible.nvptx.ll --offload-device-only --offload-arch=sm_90 -fopenmp-reproducible-reductions
// show: f_parallel$
void f(double sum) {
#pragma omp target parallel reduction(+ : sum)
  sum += 0.1;
}
