// A target task carries the values of its map. It makes all four offload arrays on its own stack,
// the mappers included, since its creator may have returned.
// golden: target_task.host.ll
// show: ^@f
struct Vector { int n; double *data; };
#pragma omp declare mapper(struct Vector v) map(v, v.data[0 : v.n])

void f(struct Vector *v, long n) {
#pragma omp target enter data map(to : v[0 : n]) nowait
}
