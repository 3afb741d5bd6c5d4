// Arguments and results of every class survive a call, named or variadic, on the host and on a
// device. The C library was built by another compiler, so calls to it check the host's ABI.
#include <assert.h>
#include <complex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char bytes[3]; } Odd;
typedef struct { float x, y, z; } Floats;
typedef struct { double weight; int count; } Mixed;
typedef struct { long a, b; } Pair;
typedef struct { short values[20]; } Large;
typedef struct __attribute__((packed)) { char tag; int value; } Packed;
typedef union { float real; unsigned bits; } Overlay;
typedef struct { long double value; } Extended;

static Floats scale(Floats v, float by) { return (Floats){v.x * by, v.y * by, v.z * by}; }

static Large clobber(Large large) {
  large.values[19]++;
  return large;
}

// The pair finds one register left, so it goes on the stack, and `f` takes that register.
static long crowded(long a, long b, long c, long d, long e, Pair pair, long f) {
  return a + b + c + d + e + 100 * pair.a + 1000 * pair.b + 10000 * f;
}

static double total(int rounds, ...) {
  va_list list, again;
  va_start(list, rounds);
  va_copy(again, list);
  double sum = va_arg(again, Odd).bytes[0];
  va_end(again);
  while (rounds--) {
    sum += va_arg(list, Odd).bytes[2];
    sum += va_arg(list, Floats).z;
    Mixed mixed = va_arg(list, Mixed);
    sum += mixed.weight * mixed.count;
    sum += va_arg(list, Large).values[19];
    sum += va_arg(list, Packed).value;
    sum += va_arg(list, Overlay).real;
    sum += cimag(va_arg(list, double complex));
    sum += (double)(long)(va_arg(list, __int128) >> 64);
    sum += va_arg(list, int);
  }
  va_end(list);
  return sum;
}

static int passesEverywhere(void) {
  Large large = {.values[19] = 8};
  Floats (*indirect)(Floats, float) = scale;
#define ROUND                                                                                      \
  (Odd){{7, 0, 1}}, (Floats){0, 0, 2}, (Mixed){2, 2}, large, (Packed){0, 16}, (Overlay){32},       \
      64.0 * I, (__int128)128 << 64, (char)-5
  return indirect((Floats){1, 2, 3}, 2).z == 6 && clobber(large).values[19] == 9 &&
         large.values[19] == 8 && crowded(1, 1, 1, 1, 1, (Pair){2, 3}, 4) == 43205 &&
         total(3, ROUND, ROUND, ROUND) == 7 + 3 * 250;
}

static Extended halve(Extended x, ...) {
  va_list list;
  va_start(list, x);
  x.value /= va_arg(list, long double);
  va_end(list);
  return x;
}

static double oldStyle(small, narrow) char small; float narrow; { return small * narrow; }

int main(void) {
  int onDevice = 0;
#pragma omp target map(from : onDevice)
  onDevice = passesEverywhere();
  assert(onDevice && passesEverywhere());

  assert(halve((Extended){3}, 2.0L).value == 1.5L);
  assert(oldStyle(3, 0.5f) == 1.5);

  volatile int seven = 7;
  assert(div(seven, 2).rem == 1 && ldiv(seven, 2).quot == 3);
  assert(cimagf(csqrtf(3 - seven)) == 2 && cimag(csqrt(3 - seven)) == 2);
  assert(cimagl(csqrtl(3 - seven)) == 2);
  char text[32];
  snprintf(text, sizeof text, "%d %.1f %.2Lf", seven, 0.5f, 0.25L);
  assert(strcmp(text, "7 0.5 0.25") == 0);
}
