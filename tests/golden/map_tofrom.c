// tofrom is 3 in the map type, beside 32 for an argument of the kernel.
// golden: map_tofrom.host.ll
// show: offload_(maptypes|sizes)
void f(double x) {
#pragma omp target map(tofrom : x)
  x++;
}
