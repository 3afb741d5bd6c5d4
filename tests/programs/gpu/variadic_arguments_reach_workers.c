// A worker reads the variadic arguments of the main thread's call.
// devices: sm_90 gfx90a
#include <stdarg.h>
#include <stdio.h>

static int first(int count, ...) {
  int value = 0;
  va_list list;
  va_start(list, count);
#pragma omp parallel num_threads(2)
#pragma omp masked filter(1)
  value = va_arg(list, int);
  va_end(list);
  return value;
}

int main(int argc, char **argv) {
  int result;
#pragma omp target map(from : result)
  {
    if (argc > 5) puts("this call keeps the kernel generic");
    result = first(1, 120 * argc);
  }
  printf("%d\n", result);
}
