// A declared reduction differs from a built-in one only in its combiner.
// golden: reduction_declared.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: @combine$
struct Range { int low, high; };
void widen(struct Range *, struct Range *);
#pragma omp declare reduction(hull : struct Range : widen(&omp_out, &omp_in))

void f(struct Range r) {
#pragma omp target parallel reduction(hull : r)
  r.high = 1;
}
