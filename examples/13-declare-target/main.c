// Calls a function of another file from a kernel.
#include <stdio.h>

#pragma omp declare target
extern double offset;
double convert(double celsius);
#pragma omp end declare target

static void show(const char *title) {
  double result;
#pragma omp target map(from: result)
  result = convert(20);
  printf("%-24s%g\n", title, result);
}

int main(void) {
  show("at the start");
  offset = 0;
  show("after the host's write");
#pragma omp target update to(offset)
  show("after the update");
}
