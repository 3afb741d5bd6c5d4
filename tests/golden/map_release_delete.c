// release is map type 0, and delete is 8.
// golden: map_release_delete.host.ll
// show: offload_(maptypes|sizes)
int a, b;

void f(void) {
#pragma omp target exit data map(release : a) map(delete : b)
}
