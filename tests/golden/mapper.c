// A mapper is a loop over the elements. For each it pushes the struct, the section and the pointer
// to attach.
// golden: mapper.host.ll
// show: @mapper_
struct Vector { int n; double *data; };
#pragma omp declare mapper(struct Vector v) map(v, v.data[0 : v.n])

void f(struct Vector *v) {
#pragma omp target enter data map(to : v[0 : 4])
}
