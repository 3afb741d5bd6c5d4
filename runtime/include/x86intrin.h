/* Stands in for a header that ompc does not support, to say so. */
#error <x86intrin.h> is not supported by ompc; use '#pragma omp simd'
