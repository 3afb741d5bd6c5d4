// Host threads map, launch, allocate and ask at once, on data of their own and on data that they share.
#include <assert.h>
#include <omp.h>
#include <pthread.h>

enum { Threads = 8, Rounds = 20, N = 200 };
static int table[N];

static void *work(void *argument) {
  const int device = (long)argument % 2 % omp_get_num_devices();
  int own[N];
  for (int round = 0; round < Rounds; round++) {
    long sum = 0;
    int *scratch = omp_target_alloc(sizeof own, device);
#pragma omp target enter data map(alloc : own) device(device)
#pragma omp target teams distribute parallel for map(to : table) is_device_ptr(scratch) reduction(+ : sum) device(device)
    for (int i = 0; i < N; i++)
      sum += scratch[i] = own[i] = table[i] + round;
    assert(omp_target_is_present(own, device));
#pragma omp target exit data map(from : own) device(device)
    omp_target_free(scratch, device);
    assert(sum == N * (N - 1) / 2 + N * round && own[7] == 7 + round);
  }
  return 0;
}

int main(void) {
  for (int i = 0; i < N; i++)
    table[i] = i;
  pthread_t threads[Threads];
  for (long i = 0; i < Threads; i++)
    pthread_create(&threads[i], 0, work, (void *)i);
  for (int i = 0; i < Threads; i++)
    pthread_join(threads[i], 0);
  assert(!omp_target_is_present(table, 0));
}
