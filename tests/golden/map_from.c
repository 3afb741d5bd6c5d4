// from is 2 in the map type, beside 32 for an argument of the kernel.
// golden: map_from.host.ll
// show: offload_(maptypes|sizes)
void f(double x) {
#pragma omp target map(from : x)
  x++;
}
