// Half of the threads pass the barrier by.
// says: out of the branch
#include <assert.h>
#include <omp.h>

int main(void) {
#pragma omp target parallel num_threads(8)
#ifndef MENDED
  if (omp_get_thread_num() < 4)
#endif
  {
#pragma omp barrier // bug: barrier -
  }
}
