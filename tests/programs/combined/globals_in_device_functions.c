// A global without `declare target` has its present value in a device function, mapped or not.
// flags: -Wno-implicit-device-variable
#include <assert.h>

int scale = 1;
static int calls, table[4];
static const char *names[] = {"never", "written"};
static int *data;

static int scaled(int i) { return scale * table[i] + names[1][0] - 'w'; }
static void count(void) { calls++; }
static int element(int i) { return data[i]; }

int main(void) {
  int result, values[3] = {4, 5, 6};
  for (scale = 2; scale < 4; scale++) {
    table[1] = scale;
#pragma omp target map(from : result)
    result = scaled(1);
    assert(result == scale * scale);
  }

#pragma omp target map(from : result)
  {
    count();
    result = calls;
  }
  assert(result == 1 && calls == 1);

  // The section gets other storage than the whole array has had.
  int other[4] = {0};
#pragma omp target data map(to : other, scale, table[1 : 2])
  {
#pragma omp target map(from : result)
    result = scaled(1);
    assert(result == 12);
    scale = 100;
#pragma omp target update to(scale)
#pragma omp target map(from : result)
    result = scaled(1);
    assert(result == 300);
  }

  data = values;
#pragma omp target data map(to : data[: 3])
#pragma omp target map(from : result)
  result = element(2);
  assert(result == 6);
#pragma omp target data map(to : other, data[1 : 2])
#pragma omp target map(from : result)
  result = element(1);
  assert(result == 5);
}
