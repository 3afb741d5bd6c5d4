// alloc has no bit of its own, so the map type is just 32, for an argument of the kernel.
// golden: map_alloc.host.ll
// show: offload_(maptypes|sizes)
void f(double x) {
#pragma omp target map(alloc : x)
  x++;
}
