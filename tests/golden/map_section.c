// A section has three values: its base is the pointer, it begins at element 2, and its size is
// found at run time.
// golden: map_section.host.ll
// show: ^@f$|offload_(maptypes|sizes)
void f(double *p, long n) {
#pragma omp target enter data map(to : p[2 : n])
}
