// Every way of assigning to a conditional lastprivate counts, and one to an inner copy does not.
#include <assert.h>

#define CHECK(statement, expected)                                                                 \
  for (int onDevice = 0; onDevice < 2; onDevice++) {                                               \
    int x = -1, ticket = 0;                                                                        \
    _Pragma("omp target if(onDevice) map(x)")                                                      \
    _Pragma("omp parallel for num_threads(3) firstprivate(x, ticket) lastprivate(conditional: x)") \
    for (int i = 0; i < 40; i++) {                                                                 \
      if (i == 3) x = 3;                                                                           \
      if (i == 25) { statement }                                                                   \
    }                                                                                              \
    assert(x == expected);                                                                         \
  }

int main(void) {
  CHECK(_Pragma("omp atomic write") x = i;, 25)
  CHECK(_Pragma("omp atomic capture") x = ticket += 9;, 9)
  CHECK(_Pragma("omp atomic compare") if (x < 77) { x = 77; }, 77)
  CHECK(_Pragma("omp atomic compare") if (x > 77) { x = 77; }, 3)
  CHECK(_Pragma("omp task shared(x)") x = i; _Pragma("omp taskwait"), 25)
  CHECK(_Pragma("omp task firstprivate(x)") x = i;, 3)
  CHECK(_Pragma("omp simd lastprivate(x)") for (int j = 0; j < 5; j++) x = j;, 4)
  CHECK(_Pragma("omp unroll partial(2)") for (x = 0; x < 5; x++);, 5)
  CHECK(_Pragma("omp parallel private(x)") x = i;, 3)

  // The input phases of a block run before any of its scan phases.
  int sum = 0, x = -1;
#pragma omp target parallel for reduction(inscan, + : sum) lastprivate(conditional : x)
  for (int i = 0; i < 20; i++) {
    sum++;
    if (i == 9) x = 900;
#pragma omp scan inclusive(sum)
    if (i == 4) x = 400;
  }
  assert(x == 900);
}
