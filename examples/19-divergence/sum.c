// Sums four million floats. -DVERSION picks how.
#include <omp.h>
#include <stdio.h>

enum { N = 1 << 22, TEAM = 256 };

static float terms[N];

static float sum(void) {
  float total = 0;
#if VERSION == 1
#pragma omp target teams distribute parallel for map(to: terms) map(tofrom: total)
  for (int i = 0; i < N; i++)
#pragma omp atomic
    total += terms[i];
#elif VERSION == 5
#pragma omp target teams distribute parallel for map(to: terms) reduction(+: total)
  for (int i = 0; i < N; i++)
    total += terms[i];
#else
#pragma omp target teams distribute thread_limit(TEAM) map(to: terms) map(tofrom: total)
  for (int first = 0; first < N; first += TEAM) {
    float part[TEAM];
#pragma omp parallel
    {
      const int me = omp_get_thread_num();
      part[me] = terms[first + me];
#if VERSION == 2
#pragma omp barrier
      if (me == 0)
        for (int other = 1; other < TEAM; other++)
          part[0] += part[other];
#elif VERSION == 3
      for (int step = 1; step < TEAM; step *= 2) {
#pragma omp barrier
        const int left = 2 * step * me;
        if (left < TEAM)
          part[left] += part[left + step];
      }
#else
      for (int step = TEAM / 2; step > 0; step /= 2) {
#pragma omp barrier
        if (me < step)
          part[me] += part[me + step];
      }
#endif
      if (me == 0)
#pragma omp atomic
        total += part[0];
    }
  }
#endif
  return total;
}

int main(void) {
  for (int i = 0; i < N; i++)
    terms[i] = i % 2;
  printf("%.0f\n", sum());
}
