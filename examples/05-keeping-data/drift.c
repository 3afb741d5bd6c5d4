// Particles drift for 100 steps. With -DKEEP, they stay on the device meanwhile.
#include <stdio.h>

#define N 10000

static double position[N], speed[N];

static void move(void) {
#pragma omp target teams distribute parallel for map(tofrom: position) map(to: speed)
  for (int i = 0; i < N; i++)
    position[i] += speed[i];
}

int main(void) {
  for (int i = 0; i < N; i++)
    speed[i] = i;

#ifdef KEEP
#pragma omp target data map(tofrom: position) map(to: speed)
#endif
  for (int step = 1; step <= 100; step++) {
    move();
    if (step % 50 == 0) {
#pragma omp target update from(position[3:1])
      printf("step %d: particle 3 is at %g\n", step, position[3]);
    }
  }
}
