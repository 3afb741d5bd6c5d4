// golden: target_task.ll
// The task gets its own copy of all four offload arrays, the mappers included.
struct Vector { int n; double *data; };
#pragma omp declare mapper(struct Vector v) map(v, v.data[0 : v.n])

void send(struct Vector *vectors, int count) {
#pragma omp target enter data map(to : vectors[0 : count]) nowait
}
