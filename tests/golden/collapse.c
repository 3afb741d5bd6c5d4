// A collapsed nest is one range of 200 iterations. It is run row by row, with a division for each
// row only.
// golden: collapse.host.ll
// show: ^@f$
void work(int, int);

void f(void) {
#pragma omp simd collapse(2)
  for (int i = 0; i < 10; i++)
    for (int j = 0; j < 20; j++)
      work(i, j);
}
