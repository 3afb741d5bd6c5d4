// The headers that ompc ships, include guards, and macros that build pragmas.
// on purpose: stale
#ifndef SECOND_READING
#define SECOND_READING

#include <complex.h>
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

// A file with an #else at its outermost level has no include guard, so it is read again.
#include __FILE_NAME__

#define CHECK(condition) ((condition) ? 0 : (failures += printf("failed: %s\n", #condition)))
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define OFFLOAD(...) PRAGMA(omp target teams distribute parallel for __VA_ARGS__)
#define STATEMENT(...) __VA_ARGS__
#define COUNT 10

struct Padded {
  char letter;
  alignas(16) int number;
};

static int sum(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  int total = 0;
  while (count-- > 0)
    total += va_arg(copy, int);
  va_end(copy);
  va_end(list);
  return total;
}

int main(void) {
  int failures = 0;
  CHECK(includeLevel == 1 and not false);
  CHECK(INT_MIN == -2147483648L && UINT_MAX == 4294967295U && UCHAR_MAX == 255);
  CHECK(ULLONG_MAX + 1 == 0 && CHAR_MIN == -128 && PATH_MAX == 4096);
  CHECK(FLT_EPSILON == 0x1p-23 && DBL_MAX == 0x1.fffffffffffffp1023 && LDBL_MIN == 0x1p-16382L);
  CHECK(offsetof(struct Padded, number) == 16 && alignof(max_align_t) == 16);
  CHECK(sum(3, 1, 20, 300) == 321);
  CHECK(cimag(CMPLX(1, 2)) == 2);
  CHECK(strcmp("\u00e9", "é") == 0 && sizeof u"😀" == 6 && L"é"[0] == 0xE9);
  int product;
  CHECK(ckd_mul(&product, INT_MAX, 2) && !ckd_mul(&product, 6, 7) && product == 42);

  int total = 0;
  OFFLOAD(reduction(+ : total) num_teams(COUNT / 5))
  for (int i = 0; i < COUNT; ++i)
    total += i;
  CHECK(total == 45);

  int seen = 1;
  STATEMENT(
#pragma omp target map(to : seen, total)
      seen = 2;)
  CHECK(seen == 1);
  return failures != 0;
}

#else
static const int includeLevel = __INCLUDE_LEVEL__;
#endif
