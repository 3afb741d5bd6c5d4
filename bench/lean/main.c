// Runs one kernel of this folder on the simulator, and prints a checksum of what it has written.
//
//   main KERNEL                      the OpenMP kernel
//   main KERNEL PTX BLOCKS THREADS   its CUDA twin
#include <omp.h>
#include <stdio.h>
#include <string.h>

#include "dot.c"
#include "histogram.c"
#include "rows_and_columns.c"
#include "spmv.c"
#include "transpose.c"
#include "triad.c"

int cuModuleLoad(void **module, const char *file);
int cuModuleGetFunction(void **kernel, void *module, const char *name);
int cuLaunchKernel(void *kernel, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned sharedBytes, void *stream, void **arguments, void **extra);

enum { Side = 1024, Cells = Side * Side, Long = 1 << 22, Rows = 4096, LongestRow = 256 };
static double x[Long], y[Long], result[Long];
static float matrix[Cells];
static int start[Rows + 1], column[Cells];
static unsigned char pixel[Long];

static char **words;

/// Launches the twin if the command line names one. Each argument is passed by its address.
static int ran_twin(void **arguments) {
  void *module, *kernel;
  if (!words[2])
    return 0;
  if (cuModuleLoad(&module, words[2]) || cuModuleGetFunction(&kernel, module, words[1]) ||
      cuLaunchKernel(kernel, atoi(words[3]), 1, 1, atoi(words[4]), 1, 1, 0, 0, arguments, 0))
    exit(1);
  return 1;
}

#define NUMBER(value) &(__typeof__(value + 0)){value}
#define ARRAY(name) &(void *){omp_get_mapped_ptr(name, 0)}
#define IS_OURS(name, ...) (!strcmp(words[1], #name) && !ran_twin((void *[]){__VA_ARGS__}))

int main(int count, char **arguments) {
  words = arguments;
  for (int i = 0; i < Long; i++)
    x[i] = i % 101, y[i] = i % 7 - 2, pixel[i] = i * 31 % 251;
  for (int i = 0; i < Cells; i++)
    matrix[i] = i % 1009, column[i] = i * 13 % Rows;
  for (int row = 0; row < Rows; row++)
    start[row + 1] = start[row] + 1 + row * 37 % LongestRow;

#pragma omp target data map(to: x, y, matrix, start, column, pixel) map(result)
  {
    if (IS_OURS(triad, NUMBER(Long), NUMBER(3.0), ARRAY(x), ARRAY(y), ARRAY(result)))
      triad(Long, 3.0, x, y, result);
    if (IS_OURS(dot, NUMBER(Long), ARRAY(x), ARRAY(y), ARRAY(result)))
      dot(Long, x, y, result);
    if (IS_OURS(smooth, NUMBER(Side), ARRAY(x), ARRAY(result)))
      smooth(Side, x, result);
    if (IS_OURS(transpose, NUMBER(Side), ARRAY(matrix), ARRAY(result)))
      transpose(Side, matrix, (float *)result);
    if (IS_OURS(spmv, NUMBER(Rows), ARRAY(start), ARRAY(column), ARRAY(y), ARRAY(x), ARRAY(result)))
      spmv(Rows, start, column, y, x, result);
    if (IS_OURS(histogram, NUMBER(Long), ARRAY(pixel), ARRAY(result)))
      histogram(Long, pixel, (int *)result);
  }
  unsigned long sum = 0;
  for (size_t i = 0; i < sizeof result; i++)
    sum = sum * 31 + ((unsigned char *)result)[i];
  printf("checksum %lx\n", sum);
}
