#define TIMES_16(x) x x x x x x x x x x x x x x x x

void nest(int x) {
  TIMES_16(TIMES_16(_Pragma("omp masked")))
  x++;

  TIMES_16(TIMES_16(_Pragma("omp masked")))
#pragma omp masked // error: [constructs-too-deep]
  x++;
}
