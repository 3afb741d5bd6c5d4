// The kernel asks for more of the array than the region around it has mapped.
int main(void) {
  int a[100] = {0};
#pragma omp target data map(tofrom: a[0:50])
#pragma omp target map(tofrom: a[0:100]) // bug: out-of-bounds a
  a[0] = 1;
}
