// to is 1 in the map type, beside 32 for an argument of the kernel.
// golden: map_to.host.ll
// show: offload_(maptypes|sizes)
void f(double x) {
#pragma omp target map(to : x)
  x++;
}
