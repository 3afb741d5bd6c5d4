// A strided update is one element of 4 bytes, and an entry that repeats it every 8 bytes.
// golden: update_strided.host.ll
// show: offload_(maptypes|sizes)
int a[8];

void f(void) {
#pragma omp target update from(a[0 : 4 : 2])
}
