// The host makes just the teams that are asked for. Each is one thread outside its parallel regions,
// and each contention group has its own groupprivate variables.
#include <assert.h>
#include <omp.h>

static int own;
#pragma omp groupprivate(own)

static int orphaned(void) {
  static int unused;
  int rounds = unused;
#pragma omp for
  for (int i = 0; i < 10; i++) rounds++;
  return rounds * omp_get_num_threads();
}

int main(void) {
  int seen[37] = {0};
#pragma omp target teams num_teams(37) thread_limit(2) if (target : 0) map(seen)
#pragma omp distribute dist_schedule(static, 1)
  for (int team = 0; team < 37; team++) {
    own = team;
#pragma omp parallel
#pragma omp single
    seen[omp_get_team_num()] = own + omp_get_num_teams();
    seen[team] += orphaned();
  }
  for (int team = 0; team < 37; team++) assert(seen[team] == team + 47);

  int arrived = 0;
  own = -1;
#pragma omp parallel num_threads(2)
  {
    const int me = omp_get_thread_num(), all = omp_get_num_threads();
    int inner = -1;
#pragma omp target if (0) map(arrived, inner)
    {
      own = me;
      int now;
#pragma omp atomic
      arrived++;
      do {
#pragma omp atomic read
        now = arrived;
      } while (now < all);
#pragma omp parallel num_threads(2)
#pragma omp masked filter(omp_get_num_threads() - 1)
      inner = own;
    }
    assert(inner == me && own == -1);
  }
}
