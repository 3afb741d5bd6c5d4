// flags: -fsanitize=offload
// devices: vgpu
// Correct code that looks much like the bugs beside it. Any report would make the status 1.
#include <assert.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64 };
struct Padded { char tag; double value; unsigned low : 3, high : 9; };

static void scratch_and_padding(void) {
  int scratch[N], out[N] = {0};
  struct Padded made[2], copy;
#pragma omp target map(alloc: scratch) map(tofrom: out) map(from: made)
  {
    for (int i = 0; i < N; i++)
      scratch[i] = -1;
    out[0] = scratch[N - 1];
    made[0].tag = 'a', made[0].value = 1.5, made[0].low = 7, made[0].high = 511;
    made[1] = made[0];
  }
  copy = made[0];
  scratch[0] = 4;
  assert(out[0] == -1 && copy.high == 511 && made[1].value == 1.5 && scratch[0] == 4);
}

/// The next call's array lies in the same place, with the same first values.
static int spoils_its_input(void) {
  int work[N] = {1, 2}, before = work[0], got;
#pragma omp target map(to: work) map(from: got)
  got = work[0] += 10;
  return before + got;
}

static void written_by_libc(void) {
  char text[N] = "old", name[8];
  int exponent, *heap = calloc(N, sizeof *heap);
#pragma omp target map(to: text, heap[0:N]) map(from: name, exponent)
  {
    text[0] = 'x', heap[0] = 1;
    strcpy(name, "vgpu");
    frexp(0.25, &exponent);
  }
  sprintf(text, "old");
  memset(heap, 0, N * sizeof *heap);
  assert(text[0] == 'o' && heap[0] == 0 && name[3] == 'u' && exponent == -1);
  free(heap);
}

static void shifted_sections(void) {
  int a[3 * N] = {0};
  for (int part = 0; part < 3; part++) {
#pragma omp target enter data map(to: a[part * N:N])
  }
  for (int part = 0; part < 3; part++) {
#pragma omp target teams distribute parallel for map(tofrom: a[part * N:N])
    for (int i = part * N; i < (part + 1) * N; i++)
      a[i] = i;
#pragma omp target exit data map(from: a[part * N:N])
  }
  assert(a[3 * N - 1] == 3 * N - 1);
}

static void atomics_and_locks(void) {
  int count = 0, guarded[2] = {0}, turn = 0;
  omp_lock_t locks[2];
#pragma omp target map(from: locks)
  omp_init_lock(&locks[0]), omp_init_lock(&locks[1]);
#pragma omp target teams distribute parallel for num_teams(2) map(tofrom: count, guarded)
  for (int i = 0; i < N; i++) {
#pragma omp atomic
    count++;
    while (!omp_test_lock(&locks[omp_get_team_num()]))
      ;
    guarded[omp_get_team_num()]++;
    omp_unset_lock(&locks[omp_get_team_num()]);
  }
#pragma omp target parallel for ordered map(tofrom: turn)
  for (int i = 0; i < N; i++) {
#pragma omp ordered
    turn += turn == i;
  }
  assert(count == N && guarded[0] + guarded[1] == N && turn == N);
}

/// The team that runs first waits for the one that has yet to start.
static void message_between_teams(void) {
  int data = 0, flag = 0, got;
#pragma omp target teams num_teams(2) map(tofrom: data, flag) map(from: got)
#pragma omp parallel num_threads(1)
  if (omp_get_team_num() == 1) {
    data = 42;
#pragma omp atomic write release
    flag = 1;
  } else {
    for (int seen = 0; !seen;) {
#pragma omp atomic read acquire
      seen = flag;
    }
    got = data;
  }
  assert(got == 42);
}

static void keep_larger(struct Padded *into, const struct Padded *from) {
  into->value = fmax(into->value, from->value);
}
#pragma omp declare reduction(larger: struct Padded: keep_larger(&omp_out, &omp_in))

static void reductions(void) {
  struct Padded best = {0};
  int bins[4] = {0};
#pragma omp target teams distribute parallel for reduction(larger: best) reduction(+: bins[1:3])
  for (int i = 0; i < 6 * N; i++) {
    best.value = fmax(best.value, i);
    bins[1 + i % 3]++;
  }
  assert(best.value == 6 * N - 1 && bins[3] == 2 * N);
}

static void target_tasks(void) {
  int in[N] = {1, 2}, halves[2] = {0}, sum = 0;
#pragma omp taskgroup
  for (int half = 0; half < 2; half++) {
#pragma omp target nowait map(tofrom: halves[half:1]) depend(out: halves[half])
    halves[half] = in[half];
    sum += in[half];
  }
#pragma omp target nowait map(tofrom: halves) depend(inout: halves)
  halves[0] += halves[1];
#pragma omp task depend(in: halves) shared(sum, halves)
  sum += halves[0];
#pragma omp taskwait
  assert(sum == 6);
}

int main(void) {
  scratch_and_padding();
  assert(spoils_its_input() + spoils_its_input() == 24);
  written_by_libc();
  shifted_sections();
  atomics_and_locks();
  message_between_teams();
  reductions();
  target_tasks();
}
