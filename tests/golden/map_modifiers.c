// The modifiers add 4 (always), 1024 (close) and 4096 (present) to the 33 of a plain to.
// golden: map_modifiers.host.ll
// show: offload_(maptypes|sizes)
void f(double x) {
#pragma omp target map(always, close, present, to : x)
  x++;
}
