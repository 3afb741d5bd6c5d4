// Non-rectangular nests of unsigned loops. Each innermost bound would wrap for a value that the
// middle variable never takes, but that lies on the edge of the box around the nest.
typedef unsigned long size;

#define SUM(outer, middle, inner)                                                                  \
  for (outer)                                                                                      \
    for (middle)                                                                                   \
      for (inner)                                                                                  \
        sum += i * 10000 + j * 100 + k + 1;

#define COMPARE(...)                                                                               \
  {                                                                                                \
    size sum = 0;                                                                                  \
    SUM(__VA_ARGS__)                                                                               \
    sum = -sum;                                                                                    \
    _Pragma("omp target teams distribute parallel for collapse(3) reduction(+: sum)")              \
    SUM(__VA_ARGS__)                                                                               \
    failures += sum != 0;                                                                          \
  }

int main(int argc, char **argv) {
  const unsigned n = 5 + argc;
  int failures = 0;
  COMPARE(size i = 0; i < n; i++, size j = i + 2; j < n; j++, size k = 0; k < n - j; k++)
  COMPARE(size i = 0; i < n; i++, size j = i; j > 0; j--, size k = 0; k < j - 1; k++)
  COMPARE(unsigned i = 0; i < n; i++, unsigned j = 1; j <= i; j++, unsigned k = 0; k <= j - 1; k++)
  COMPARE(size i = 0; i < n; i++, size j = 0; j <= i; j += 4, size k = 0; k < 4 - j; k++)
  return failures;
}
