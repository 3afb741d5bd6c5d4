// The heat solver across MPI ranks. Each keeps a strip of the plate on its device.
#include <math.h>
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define N 256
#define STEPS 200
#define PROBE 10 // the row whose temperature is printed

typedef double Row[N];

// A strip has rows 1 to `rows`. Rows 0 and `rows + 1` are its halo: copies of its neighbours' rows.
static int rows, above, below;

static void relax(Row *old, Row *new, int rows) {
#pragma omp target teams distribute parallel for collapse(2)
  for (int y = 1; y <= rows; y++)
    for (int x = 1; x < N - 1; x++)
      new[y][x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4;
}

static double largestChange(Row *old, Row *new, int rows) {
  double change = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(max: change)
  for (int y = 1; y <= rows; y++)
    for (int x = 1; x < N - 1; x++)
      change = fmax(change, fabs(new[y][x] - old[y][x]));
  return change;
}

// Sends one row to a neighbour, and receives one from the other side.
static void shift(Row *strip, int sent, int receiver, int received, int sender) {
#pragma omp target update from(strip[sent:1]) if(receiver != MPI_PROC_NULL)
  MPI_Sendrecv(strip[sent], N, MPI_DOUBLE, receiver, 0, strip[received], N, MPI_DOUBLE, sender, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#pragma omp target update to(strip[received:1]) if(sender != MPI_PROC_NULL)
}

static void advance(Row *old, Row *new) {
  relax(old, new, rows);
  shift(new, 1, above, rows + 1, below);
  shift(new, rows, below, 0, above);
}

int main(int argc, char **argv) {
  // The OpenMP runtime has threads of its own, but only the main thread calls MPI.
  int rank, ranks, threading;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (omp_get_num_devices() > 0)
    omp_set_default_device(rank % omp_get_num_devices());

  int first = 1 + (N - 2) * rank / ranks;
  rows = 1 + (N - 2) * (rank + 1) / ranks - first;
  above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;

  Row *plate = calloc(rows + 2, sizeof(Row)), *spare = calloc(rows + 2, sizeof(Row));
  for (int x = 0; x < N && rank == 0; x++)
    plate[0][x] = spare[0][x] = 100;

  double mine[2] = {0}, all[2]; // the temperature at the probe, and the last change
#pragma omp target data map(tofrom: plate[0:rows + 2]) map(to: spare[0:rows + 2])
  {
    for (int step = 2; step <= STEPS; step += 2) {
      advance(plate, spare);
      advance(spare, plate);
    }
    mine[1] = largestChange(spare, plate, rows);
  }
  if (first <= PROBE && PROBE < first + rows)
    mine[0] = plate[PROBE - first + 1][N / 2];

  MPI_Reduce(mine, all, 2, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("temperature %.6f, last change %.6f\n", all[0], all[1]);
  free(plate);
  free(spare);
  MPI_Finalize();
}
