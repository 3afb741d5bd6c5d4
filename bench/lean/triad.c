// One loop over all teams and threads.
void triad(int n, double s, const double *b, const double *c, double *a) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] = b[i] + s * c[i];
}
