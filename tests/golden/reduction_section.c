// A section has a private copy of its own length. The runtime gets a count of 4 and a size of 8.
// golden: reduction_section.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: f_parallel$
void f(long *p) {
#pragma omp target parallel reduction(+ : p[0 : 4])
  p[1]++;
}
