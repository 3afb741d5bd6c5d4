// Every canonical loop form visits what the same loop visits without a directive, even where one
// more step would leave the variable's type.
#include <assert.h>
#include <limits.h>
#include <stddef.h>

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define COUNTS(expected, first, last, ...)                                                         \
  do {                                                                                             \
    long count = 0, ends = 0;                                                                      \
    PRAGMA(omp target teams distribute parallel for reduction(+ : count, ends))                    \
    for (__VA_ARGS__) {                                                                            \
      count++;                                                                                     \
      ends += i == (first) || i == (last);                                                         \
    }                                                                                              \
    assert(count == (expected) && ends == (count < 2 ? count : 2));                                \
  } while (0)

static void near_the_ends(int three) {
  COUNTS(4, INT_MAX - 9, INT_MAX, int i = INT_MAX - 9; i <= INT_MAX; i += three);
  COUNTS(3, INT_MIN + 7, INT_MIN + 1, int i = INT_MIN + 7; i > INT_MIN; i = i - three);
  COUNTS(4, INT_MIN, 1 << 30, int i = INT_MIN; i < INT_MAX; i += 1 << 30);
  COUNTS(256, -128, 127, signed char i = -128; 127 >= i; ++i);
  COUNTS(4, 10u, 1u, unsigned i = 10; i >= 1; i -= three);
  COUNTS(3, ULONG_MAX - 7, ULONG_MAX - 1, unsigned long i = ULONG_MAX - 7; i < ULONG_MAX; i = 3 + i);
  COUNTS(3, LONG_MAX, -LONG_MAX, long i = LONG_MAX; i > LONG_MIN; i += -LONG_MAX);
  COUNTS(5, 5, 1, size_t i = 5; i != 0; i--);
  COUNTS(0, 0, 0, int i = three; i < three; i++);
}

static void pointers(void) {
  int a[100], sum = 0;
  for (int i = 0; i < 100; i++)
    a[i] = i;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : a)
  for (int *p = a + 99; p > a; p -= 7)
    sum += *p;
  assert(sum == 750);
}

static void nests(int n) {
  long got = 0, wanted = 0;
  int i, j, k, last = -1;
#pragma omp target teams distribute parallel for collapse(3) reduction(+ : got) lastprivate(last)
  for (i = n; i > 0; i -= 2)
    for (j = i; j < n - 1; j += 3)
      for (k = 2 * j; k >= j - 4; k -= 5)
        got += last = 10000 * i + 100 * j + k;
  int wanted_last = -1;
  for (i = n; i > 0; i -= 2)
    for (j = i; j < n - 1; j += 3)
      for (k = 2 * j; k >= j - 4; k -= 5)
        wanted += wanted_last = 10000 * i + 100 * j + k;
  assert(got == wanted && last == wanted_last);

  got = 0;
#pragma omp target parallel for collapse(2) reduction(+ : got) lastprivate(i, j)
  for (i = 0; i < n; i += 4) {
    int row = 100 * i;
    for (j = 0; j < 3; j++)
      got += row + j;
  }
  assert(got == 18018 && i == 24 && j == 3);
}

static void transformations(void) {
  int order[12], next = 0;
#pragma omp target map(order, next)
#pragma omp tile sizes(2, 3)
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 4; j++)
      order[next++] = 10 * i + j;
  assert(order[3] == 10 && order[6] == 3 && order[7] == 13 && order[11] == 23);

  int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
#pragma omp unroll partial(4)
  for (int i = 1; i <= 10; i++)
    sum += i;
  assert(sum == 55);

  int i = -1, n = 0;
#pragma omp simd
  for (i = 7; i < n; i++)
    sum++;
  assert(sum == 55 && i == 7);
}

int main(void) {
  near_the_ends(3);
  pointers();
  nests(23);
  transformations();
  return 0;
}
