// A section that extends an earlier mapping stops the program, and the message names both.
// aborts: 'q
// aborts: 'p
static double pool[500];

static void stage(double *p) {
#pragma omp target enter data map(to : p[0 : 100])
}

int main(void) {
  double *q = pool;
  stage(pool);
#pragma omp target map(tofrom : q[0 : 300])
  q[200] = 1;
  return 0;
}
