// A sum over all teams and threads.
void dot(int n, const double *x, const double *y, double *sum) {
  double total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)
  for (int i = 0; i < n; i++) total += x[i] * y[i];
  *sum = total;
#pragma omp target update to(sum[:1])
}
