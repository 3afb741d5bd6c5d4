// Many live mappings: maps ROWS rows one by one, then launches on each by its device pointer.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef ROWS
#define ROWS 2000
#endif

int main(void) {
  static int *rows[ROWS];
  double start = omp_get_wtime();
  for (int i = 0; i < ROWS; i++) {
    int *row = rows[i] = calloc(8, sizeof *row);
#pragma omp target enter data map(to : row[:8])
  }
  for (int i = 0; i < ROWS; i++) {
    int *row = rows[i];
#pragma omp target data use_device_ptr(row)
#pragma omp target
    row[0] = i;
  }
  int wrong = 0;
  for (int i = 0; i < ROWS; i++) {
    int *row = rows[i];
#pragma omp target exit data map(from : row[:8])
    wrong |= row[0] != i;
  }
  printf("seconds %.6f\n", omp_get_wtime() - start);
  return wrong;
}
