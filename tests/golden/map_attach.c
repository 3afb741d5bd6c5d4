// A section behind a member adds an entry of type 16384, which aims the pointer on the device at
// the copy.
// golden: map_attach.host.ll
// show: offload_(maptypes|sizes)
struct Vector { int n; double *data; } v;

void f(void) {
#pragma omp target enter data map(to : v, v.data[0 : 8])
}
