#include <omp.h>

void variant(int n, double *x);
#pragma omp declare variant(variant) match(construct={dispatch}) adjust_args(need_device_ptr: n) // error: bad-adjusted-argument
void adjusted(int n, double *x);
#pragma omp declare variant(variant) match(construct={dispatch}) append_args(interop(target)) // error: an omp_interop_t for each
void appended(int n, double *x);
#pragma omp declare variant(variant) match(construct={simd}) adjust_args(nothing: n) // error: clause-out-of-place

static int counted = 1;
#pragma omp groupprivate(counted) // error: groupprivate-initializer

void f(int n, int *p, omp_alloctrait_t *traits, omp_allocator_handle_t mine) {
#pragma omp allocators // error: fortran-directive
  ;
#pragma omp target uses_allocators(mine(traits)) // error: allocator-traits
  ;
#pragma omp target uses_allocators(p) // error: bad-allocator
  ;
#pragma omp target update to(iterator(i = 1:n): ([i])p) // error: shape-from-iterator
#pragma omp target update to(([n])n) // error: array-shaping
#pragma omp cancel // error: missing-clause
#pragma omp interop init(p) // error: clause-arguments
  _Atomic long double wide; // error: unsupported-atomic
}
