// With no clause, the array is tofrom and implicit (547), the scalar is a literal (288), and the
// pointer is looked up with a size of 0.
// golden: map_implicit.host.ll
// show: offload_(maptypes|sizes)
void f(int n, int *p) {
  int a[4];
#pragma omp target
  a[0] = n + *p;
}
