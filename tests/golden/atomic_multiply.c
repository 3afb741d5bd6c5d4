// No instruction multiplies atomically, so this is a loop around cmpxchg.
// golden: atomic_multiply.host.ll
// show: ^@f$
void f(int *x) {
#pragma omp atomic
  *x *= 3;
}
