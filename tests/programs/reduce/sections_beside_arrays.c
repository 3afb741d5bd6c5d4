// The private copy of a section is indexed from a pointer before its start, which may point into
// another of the thread's arrays. That is no overrun of the other array.
#include <stdio.h>

static void fill(int *values, int count, int first) {
  for (int i = 0; i < count; i++)
    values[i] = first + i;
}

static void add(int *sums, int index, int term) { sums[index] += term; }

int main(void) {
  int storage[64] = {0}, counts[32] = {0}, *sums = storage;
  for (int first = 0; first < 60; first++) {
#pragma omp target parallel for reduction(+ : sums[first : 4]) reduction(+ : counts[20 : 1])
    for (int i = 0; i < 8; i++) {
      int few[2], more[24];
      fill(few, 2, i);
      fill(more, 24, i);
      sums[first + i % 4] += few[1];
      add(sums, first + i % 4, more[2]);
      add(counts, 20, 1);
    }
  }
  printf("%d %d %d %d\n", storage[0], storage[30], storage[62], counts[20]);
}
