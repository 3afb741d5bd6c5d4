// The usual ways to use a lock, which must also work where the lanes of a warp run in lockstep.
#include <omp.h>

enum { N = 150, Accounts = 4 };

static void enter(omp_lock_t *lock) { omp_set_lock(lock); }
static void leave(omp_lock_t *lock) { omp_unset_lock(lock); }

static int takeIfOdd(omp_lock_t *lock, int *taken, int i) {
  enter(lock);
  if (i % 2 == 0) {
    leave(lock);
    return -1;
  }
  int ticket = (*taken)++;
  leave(lock);
  return ticket;
}

static void countDown(omp_nest_lock_t *lock, int *count, int depth) {
  omp_set_nest_lock(lock);
  ++*count;
  if (depth)
    countDown(lock, count, depth - 1);
  omp_unset_nest_lock(lock);
}

int main(void) {
  int taken = 0, tickets = 0, tried = 0, nested = 0, balance[Accounts] = {0};
#pragma omp target map(taken, tickets, tried, nested, balance)
  {
    omp_lock_t lock, accounts[Accounts];
    omp_nest_lock_t nest;
    omp_init_lock(&lock);
    omp_init_nest_lock(&nest);
    for (int i = 0; i < Accounts; i++)
      omp_init_lock(&accounts[i]);
#pragma omp parallel for num_threads(40) reduction(+ : tickets)
    for (int i = 0; i < N; i++) {
      tickets += takeIfOdd(&lock, &taken, i);

      while (!omp_test_lock(&lock))
        ;
      tried++;
      omp_unset_lock(&lock);
      for (int done = 0; !done;) {
        done = omp_test_lock(&lock);
        if (done) {
          tried++;
          omp_unset_lock(&lock);
        }
      }

      int from = i % (Accounts - 1);
      omp_set_lock(&accounts[from]);
      omp_set_lock(&accounts[from + 1]);
      balance[from]--;
      omp_unset_lock(&accounts[from]);
      balance[from + 1]++;
      omp_unset_lock(&accounts[from + 1]);

      countDown(&nest, &nested, i % 3);
    }
  }
  return taken != N / 2 || tickets != N / 2 * (N / 2 - 1) / 2 - N / 2 || tried != 2 * N || nested != 2 * N ||
         balance[0] != -N / 3 || balance[1] || balance[2] || balance[3] != N / 3;
}
