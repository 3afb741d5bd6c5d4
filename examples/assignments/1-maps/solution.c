// Works out the kinetic energy of each particle.
#include <stdio.h>
#include <stdlib.h>

static void findEnergies(int n, const double *mass, const double *speed, double *energy) {
#pragma omp target teams distribute parallel for \
    map(to: mass[0:n], speed[0:n]) map(from: energy[0:n])
  for (int i = 0; i < n; i++)
    energy[i] = mass[i] * speed[i] * speed[i] / 2;
}

int main(void) {
  const int n = 10000;
  double *mass = malloc(n * sizeof *mass), *speed = malloc(n * sizeof *speed);
  double *energy = calloc(n, sizeof *energy);
  for (int i = 0; i < n; i++) {
    mass[i] = 2 + i % 3 * 2;
    speed[i] = i % 7;
  }
  findEnergies(n, mass, speed, energy);
  double total = 0;
  for (int i = 0; i < n; i++)
    total += energy[i];
  printf("the last particle has %.0f, and all have %.0f\n", energy[n - 1], total);
  free(mass);
  free(speed);
  free(energy);
}
