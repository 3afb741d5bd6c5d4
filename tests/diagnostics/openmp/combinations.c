// Features that each work alone, and are refused together.
int printf(const char *, ...);

void loops(int n, int *a) {
  int j = 0, last;
#pragma omp parallel for collapse(2) linear(j) // error: needs-rectangular-nest
  for (int row = 0; row < n; row++)
    for (int column = 0; column < row; column++) a[j++] = 1;
#pragma omp parallel for ordered(2)
  for (int row = 0; row < n; row++) a[row] = 1; // error: too-few-ordered-loops
#pragma omp parallel for lastprivate(conditional : last)
  for (int i = 0; i < n; i++)
#pragma omp target map(last)
    if (i == 3) last = i; // error: conditional-in-target
#pragma omp target
  printf("%2$s %1$s\n", "a", "b"); // error: conversion-on-device
}
