// flags: -fopenmp-reproducible-reductions
void add(double *to, double term);

void unsupported(int n, double *x) {
  double bins[4], sum = 0;
  long double wide = 0;
  int counts[4];
#pragma omp parallel for reduction(+: bins) // error: a sum of an array
  for (int i = 0; i < n; i++)
    bins[i % 4] += x[i];
#pragma omp parallel for reduction(+: x[:2]) // error: a sum of an array
  for (int i = 0; i < n; i++)
    x[i % 2] += i;
#pragma omp parallel for reduction(+: wide) // error: a sum of this type
  for (int i = 0; i < n; i++)
    wide += x[i];
#pragma omp taskloop reduction(+: sum) // error: a sum over tasks
  for (int i = 0; i < n; i++)
    sum += x[i];
#pragma omp parallel for reduction(inscan, +: sum) // error: [irreproducible-reduction]
  for (int i = 0; i < n; i++) {
    sum += x[i];
#pragma omp scan inclusive(sum)
    x[i] = sum;
  }
#pragma omp parallel for reduction(+: counts) reduction(max: sum)
  for (int i = 0; i < n; i++)
    counts[i % 4]++, sum = x[i] > sum ? x[i] : sum;
}

void uses(int n, double *x) {
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+: sum) map(x[:n])
  for (int i = 0; i < n; i++) {
    sum = 2 * x[i] + (sum - 1);
    x[i] > 0 ? sum++ : (sum -= x[i]);
    sum = x[i];        // error: [irreproducible-use]
    sum *= 2;          // error: can only be added to
    sum += sum;        // error: can only be added to
    sum = x[i] - sum;  // error: can only be added to
    x[i] = sum += 1;   // error: can only be added to
    add(&sum, x[i]);   // error: can only be added to
  }
#pragma omp parallel reduction(+: sum)
  {
#pragma omp single
    sum += 1;
#pragma omp atomic
    sum += 1; // error: [irreproducible-sharing]
#pragma omp parallel
    sum += 1; // error: can only be reached through
#pragma omp target teams reduction(+: sum) // error: can only be reached through
    sum += 1;
  }
}
