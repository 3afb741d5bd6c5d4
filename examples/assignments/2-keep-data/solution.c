// Cars on a ring road. In each step, a car moves on if the cell ahead of it is free.
#include <stdio.h>

enum { CELLS = 10000, STEPS = 100, SHOWN = 40 };

static int road[CELLS], next[CELLS];

static void drive(void) {
#pragma omp target teams distribute parallel for map(to: road) map(from: next)
  for (int i = 0; i < CELLS; i++)
    next[i] = road[i] ? road[(i + 1) % CELLS] : road[(i + CELLS - 1) % CELLS];
#pragma omp target teams distribute parallel for map(to: next) map(from: road)
  for (int i = 0; i < CELLS; i++)
    road[i] = next[i];
}

int main(void) {
  for (int i = 0; i < CELLS; i++)
    road[i] = i * i % 23 < 9;
#pragma omp target data map(to: road) map(alloc: next)
  for (int step = 1; step <= STEPS; step++) {
    drive();
    if (step % 25 == 0) {
#pragma omp target update from(road[0:SHOWN])
      for (int i = 0; i < SHOWN; i++)
        putchar(road[i] ? '#' : '.');
      putchar('\n');
    }
  }
}
