// The main thread's alloca, and a temporary that went through another function, reach workers.
// devices: sm_90 gfx90a
#include <alloca.h>
#include <assert.h>

struct Pair { int values[2]; };
static struct Pair pair(int first) { return (struct Pair){{first, first + 1}}; }
static const int *same(const int *values) { return values; }

static int sum(const int *values, int count) {
  int total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < count; i++)
    total += values[i];
  return total;
}

int main(int argc, char **argv) {
  int total = 0;
#pragma omp target teams num_teams(3) reduction(+ : total)
  for (int count = 1; count <= 3 + argc; count++) {
    int *ones = alloca(count * sizeof *ones);
#pragma omp parallel for
    for (int i = 0; i < count; i++)
      ones[i] = 1;
    total += sum(ones, count) + sum(same(pair(count).values), 2);
  }
  assert(total == 3 * (10 + 24));
}
