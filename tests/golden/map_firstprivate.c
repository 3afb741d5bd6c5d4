// A firstprivate array is copied to storage of its own: private (128), to (1) and an argument (32).
// golden: map_firstprivate.host.ll
// show: offload_(maptypes|sizes)
void f(void) {
  int a[4] = {0};
#pragma omp target firstprivate(a)
  a[0]++;
}
