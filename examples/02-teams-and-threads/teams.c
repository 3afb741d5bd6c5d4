// Who runs which iteration? Each one writes down its team and its thread.
#include <omp.h>
#include <stdio.h>

#define N 16

static void show(const char *title, const int *values) {
  printf("%-10s", title);
  for (int i = 0; i < N; i++)
    printf("%3d", values[i]);
  printf("\n");
}

int main(void) {
  int iteration[N], team[N], thread[N];

#pragma omp target teams distribute parallel for num_teams(2) num_threads(4)
  for (int i = 0; i < N; i++) {
    iteration[i] = i;
    team[i] = omp_get_team_num();
    thread[i] = omp_get_thread_num();
  }

  show("iteration", iteration);
  show("team", team);
  show("thread", thread);
}
