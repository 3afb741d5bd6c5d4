// Serial code that would go wrong if every thread ran it with only OpenMPOpt's own guards.
#include <assert.h>
#include <omp.h>
#include <string.h>

enum { THREADS = 70 };
struct Big { int values[40]; };

static void bump(int *counter) { ++*counter; }

static int depth_sum(int depth) {
  int mine = 0;
#pragma omp parallel for reduction(+ : mine)
  for (int i = 0; i < 10; i++)
    mine += depth;
  const int deeper = depth > 0 ? depth_sum(depth - 1) : 0;
  return mine + deeper;
}

static int twice(int x) { return 2 * x; }
static int parallel_count(int x) {
#pragma omp parallel for reduction(+ : x)
  for (int i = 0; i < 50; i++)
    x++;
  return x;
}

static void read_then_write(void) {
  int ticket = 0, seen[3][THREADS];
#pragma omp target map(ticket, seen)
  for (int round = 0; round < 3; round++) {
    const int old = ticket;
    ticket = old + 1;
#pragma omp parallel for num_threads(THREADS)
    for (int i = 0; i < THREADS; i++)
      seen[round][i] = old;
  }
  for (int i = 0; i < 3 * THREADS; i++)
    assert(seen[i / THREADS][i % THREADS] == i / THREADS);
}

static void block_writes(void) {
  struct Big big = {{5}}, other = {{9}};
  int seen[THREADS];
#pragma omp target map(big, other, seen)
  {
    const struct Big old = big;
    big = other;
    memset(&other, 0, sizeof other);
    const int sum = old.values[0] + big.values[0];
#pragma omp parallel for num_threads(THREADS)
    for (int i = 0; i < THREADS; i++)
      seen[i] = sum;
  }
  assert(seen[0] == 14 && seen[THREADS - 1] == 14 && big.values[0] == 9 && other.values[0] == 0);
}

static void pointers_to_locals(int use_local) {
  int global = 0, seen[THREADS];
#pragma omp target map(global, seen)
  {
    int local[4] = {0};
    bump(use_local ? &local[use_local] : &global);
    const int result = local[1] + 10 * global;
#pragma omp parallel for num_threads(THREADS)
    for (int i = 0; i < THREADS; i++)
      seen[i] = result;
  }
  assert(seen[0] == (use_local ? 1 : 10) && seen[THREADS - 1] == seen[0]);
}

static void calls(int which) {
  int recursive = 0, indirect = 0, spilled = 0;
#pragma omp target map(recursive, indirect, spilled)
  {
    recursive = depth_sum(4);
    int (*const table[])(int) = {twice, parallel_count};
    indirect = table[which](3);
    int large[1000 * which + 5000];
#pragma omp parallel for
    for (int i = 0; i < 6000; i++)
      large[i] = i;
    spilled = large[5999];
  }
  assert(recursive == 100 && indirect == 53 && spilled == 5999);
}

static void large_locals(int n) {
  double sum = 0;
#pragma omp target teams num_teams(2) reduction(+ : sum)
  {
    double fixed[20000], sized[n];
#pragma omp parallel for
    for (int i = 0; i < 20000; i++)
      fixed[i] = i;
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      sized[i] = fixed[19999 - i];
    sum += sized[n - 1];
  }
  assert(sum == 2 * (20000 - n));
}

static void team_variables(void) {
  int total = 0, counter = 0, tickets = 0;
#pragma omp target teams num_teams(3) reduction(+ : total)
#pragma omp parallel for num_threads(5)
  for (int i = 0; i < 20; i++) {
#pragma omp atomic
    total++;
  }
  // All teams share a firstprivate variable of the target.
#pragma omp target teams distribute parallel for reduction(+ : tickets)
  for (int i = 0; i < 500; i++) {
    int mine;
#pragma omp atomic capture
    mine = counter++;
    tickets += mine;
  }
  assert(total == 60 && counter == 0 && tickets == 499 * 250);
}

int main(void) {
  read_then_write();
  block_writes();
  pointers_to_locals(0);
  pointers_to_locals(1);
  calls(1);
  large_locals(100);
  team_variables();
  return 0;
}
