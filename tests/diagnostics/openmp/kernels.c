// What only a kernel's plan as a whole can show.
int scale = 2;
static int scaled(int x) { return scale * x; } // warning: implicit-device-variable

static void refresh(int *p) {
#pragma omp target update to(p[0:1]) // warning: device-construct-on-device
}

void kernels(int n, int *p) {
#pragma omp target
  {
    *p = scaled(n);
    refresh(p);
  }
#pragma omp target
#pragma omp metadirective when(user={condition(n > 8)}: teams) // error: dynamic-teams
  {}
#pragma omp target teams map(n)
  for (int round = 0; round < 2; round++) {
#pragma omp loop bind(teams) reduction(+: n) // error: unsupported-team-reduction
    for (int i = 0; i < 8; i++)
      n += i;
  }
}
