// Accesses that leave their sections. None of them may harm what lies there.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64 };

int table[N], neighbour[N];
#pragma omp declare target enter(table, neighbour)

static void stencil(double *u, double *v) {
#pragma omp target teams distribute parallel for map(to: u[0:N]) map(tofrom: v[0:N])
  for (int i = 0; i < N; i++) {
    double left = u[i - 1];  // bug: out-of-bounds u
    double right = u[i + 1]; // bug: out-of-bounds u
    v[i] = left + right;
  }
}

static void before_the_section(double *u) {
#pragma omp target map(tofrom: u[N / 2:N / 2])
  u[3] = 1.0; // bug: out-of-bounds u
}

static void into_a_neighbour(double *u, double *v) {
#pragma omp target map(tofrom: u[0:N], v[0:N])
  u[v - u + 1] = 1.0; // bug: out-of-bounds u
}

static void rows(void) {
  int grid[8][8] = {0};
#pragma omp target teams distribute map(tofrom: grid[0:7])
  for (int i = 0; i < 8; i++)
    grid[i][2] = i; // bug: out-of-bounds grid
}

static void in_bytes(double *u) {
#pragma omp target map(tofrom: u[0:4])
  memset(u, 0, N * sizeof *u); // bug: out-of-bounds u
}

static void of_a_global(int n) {
#pragma omp target
  table[n] = neighbour[0]; // bug: out-of-bounds table
}

static void of_a_tile(int n) {
#pragma omp target teams num_teams(1)
  {
    int tile[N];
#pragma omp parallel for
    for (int i = 0; i <= n; i++)
      tile[i] = i; // bug: out-of-bounds tile
  }
}

static void by_hand(double *u) {
  double *raw = omp_target_alloc(N, 0);
#pragma omp target is_device_ptr(raw)
  raw[N - 1] = 1.0; // bug: out-of-bounds raw
  omp_target_memcpy(u, raw, N + 8, 0, 0, omp_get_initial_device(), 0); // bug: out-of-bounds -
  omp_target_free(raw, 0);
}

static void update_too_much(double *u) {
#pragma omp target data map(to: u[0:N / 2])
  {
#pragma omp target update to(u[0:N]) // bug: out-of-bounds u
  }
}

int main(void) {
  double *u = calloc(N, sizeof *u), *v = calloc(N, sizeof *v);
  stencil(u, v);
  before_the_section(u);
  into_a_neighbour(u, v);
  rows();
  in_bytes(u);
  of_a_global(N);
  of_a_tile(N);
  by_hand(u);
  puts("reached the end");
  update_too_much(v); // The program cannot go on after this one.
}
