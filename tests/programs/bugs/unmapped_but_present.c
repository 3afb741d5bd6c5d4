// `present` promises a mapping that was never made.
int main(void) {
  int a[4] = {0};
#pragma omp target map(present, tofrom: a) // bug: unmapped a
  a[0] = 1;
}
