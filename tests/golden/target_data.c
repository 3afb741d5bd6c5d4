// The same arrays go to the call that begins the region and to the one that ends it.
// golden: target_data.host.ll
// show: ^@f$
int a[8];
void work(void);

void f(void) {
#pragma omp target data map(a)
  work();
}
