// The declarative directives.
#include <omp.h>

struct Vector { int n; double *data; };
typedef int Row[4];

#pragma omp end declare target // error: unmatched-end
#pragma omp declare reduction(rows: Row: omp_out[0] += omp_in[0]) // error: bad-reduction-type
#pragma omp declare mapper(int v) map(v) // error: bad-mapper-type
#pragma omp error severity(warning) message("mind the gap") // warning: error-directive-warning
#pragma omp error message("100% {wrong}") // error: 100% {wrong} [omp-error-directive]

int fast(int);
extern int chosen;
#pragma omp declare variant(fast) match(device={kind(gpu)}) // error: bad-variant
double slow(double);
#pragma omp declare variant(fast) match(user={condition(chosen)})
int plain(int);

void locals(int n) {
  int x;
  omp_allocator_handle_t late = omp_default_mem_alloc;
#pragma omp threadprivate(x) // error: needs-static-variable
#pragma omp allocate(x) allocator(late) // error: allocator-declared-later
#pragma omp declare mapper(struct Vector v) map(v.data[0:n]) // error: local-in-declaration
}

#pragma omp begin declare target // error: unclosed-directive
