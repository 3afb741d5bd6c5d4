// Structs in read-only memory are not copied back, but what their members' mappers reach is.
#include <assert.h>

struct vector { int n; double *data; };
#pragma omp declare mapper(struct vector v) map(v, v.data[:v.n])
struct named { char tag; struct vector values; };

static double first[2] = {1, 2}, second[3] = {3, 4, 5};
static const struct named table[] = {{'a', {2, first}}, {'b', {3, second}}};

int main(void) {
#pragma omp target
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < table[i].values.n; j++)
      table[i].values.data[j] *= 2;
  assert(first[1] == 4 && second[2] == 10);
}
