// flags: -Wall -Werror
// GNU's atomic builtins: each one's value on the host and on a device, then under contention.
#include <assert.h>
#include <stdbool.h>

enum { N = 1000 };

#define CHECK_INTEGER(Type)                                                                        \
  do {                                                                                             \
    Type x = 12, guess = 0, other = 9;                                                             \
    assert(__sync_fetch_and_add(&x, 3) == 12 && __sync_sub_and_fetch(&x, 1) == 14);                \
    assert(__sync_fetch_and_and(&x, 6) == 14 && __sync_or_and_fetch(&x, 9) == 15);                 \
    assert(__atomic_xor_fetch(&x, 5, __ATOMIC_RELAXED) == 10);                                     \
    assert(__atomic_nand_fetch(&x, 6, __ATOMIC_ACQ_REL) == (Type)~2);                              \
    assert(__sync_val_compare_and_swap(&x, 1, 7) == (Type)~2);                                     \
    assert(__sync_bool_compare_and_swap(&x, (Type)~2, 7) && x == 7);                               \
    assert(!__atomic_compare_exchange_n(&x, &guess, 8, false, 5, 5) && guess == 7);                \
    assert(__atomic_compare_exchange(&x, &guess, &other, true, 3, 0) && x == 9 && guess == 7);     \
    assert(__atomic_exchange_n(&x, 4, __ATOMIC_ACQUIRE) == 9);                                     \
    assert(__sync_lock_test_and_set(&x, 1) == 4);                                                  \
    __sync_lock_release(&x);                                                                       \
    assert(__atomic_load_n(&x, __ATOMIC_CONSUME) == 0);                                            \
    static_assert(sizeof __sync_add_and_fetch(&x, 1) == sizeof x, "");                             \
  } while (0)

static void check_values(void) {
  CHECK_INTEGER(signed char);
  CHECK_INTEGER(unsigned short);
  CHECK_INTEGER(int);
  CHECK_INTEGER(unsigned long);

  int cells[4], *cursor = cells;
  assert(__atomic_add_fetch(&cursor, 2 * sizeof(int), __ATOMIC_SEQ_CST) == cells + 2);
  assert(__sync_bool_compare_and_swap(&cursor, cells + 2, 0) && !cursor);

  float real = 1.5f, fresh = -0.0f, seen;
  __atomic_exchange(&real, &fresh, &seen, __ATOMIC_SEQ_CST);
  assert(seen == 1.5f);
  fresh = 0; // equal as numbers, but bits are compared
  assert(!__atomic_compare_exchange(&real, &fresh, &seen, false, 0, 0));
  __atomic_store(&real, &seen, __ATOMIC_RELEASE);
  assert(real == 1.5f);

  bool flag = false;
  assert(!__atomic_test_and_set(&flag, __ATOMIC_ACQUIRE) && flag);
  assert(__atomic_test_and_set((void *)&flag, __ATOMIC_ACQUIRE));
  __atomic_clear(&flag, __ATOMIC_RELEASE);
  assert(!flag);

  int order = __ATOMIC_RELAXED, index = 0;
  __atomic_store_n(cells + index++, 3, order++);
  assert(cells[0] == 3 && index == 1 && order == 1);
  static_assert(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(16, 0), "");
  __atomic_thread_fence(__ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __sync_synchronize();
}

static void add(double *sum, double term) {
  double old, new;
  __atomic_load(sum, &old, __ATOMIC_RELAXED);
  do
    new = old + term;
  while (!__atomic_compare_exchange(sum, &old, &new, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}

static void contend_on_the_host(void) {
  int lock = 0, guarded = 0;
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < N; i++) {
    while (__sync_lock_test_and_set(&lock, 1))
      ;
    guarded++;
    __sync_lock_release(&lock);
  }
  assert(guarded == N);
}

static void contend_on_the_device(void) {
  int bins[7] = {0}, *histogram = bins, lock = 0, guarded = 0;
  double sum = 0;
#pragma omp target teams distribute parallel for map(histogram[:7], sum, lock, guarded)
  for (int i = 0; i < N; i++) {
    __sync_fetch_and_add(histogram + i % 7, 1);
    add(&sum, 0.5);
    for (bool isDone = false; !isDone;)
      if (!__atomic_exchange_n(&lock, 1, __ATOMIC_ACQUIRE)) {
        guarded++;
        __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
        isDone = true;
      }
  }
  assert(bins[0] == 143 && bins[6] == 142 && sum == N / 2 && guarded == N);
}

/// The counter is firstprivate, so all threads must draw from the kernel's one copy.
static void draw_tickets(void) {
  int next = 0, taken[N] = {0};
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    taken[__sync_fetch_and_add(&next, 1)]++;
  for (int i = 0; i < N; i++)
    assert(taken[i] == 1);
}

/// The checker must see these writes, though no assignment makes them.
static void write_through_builtins(void) {
  int cells[2], *results = cells;
#pragma omp target map(from : results[:2])
  {
    __builtin_add_overflow(20, 22, results);
    __atomic_store_n(&results[1], 7, __ATOMIC_RELAXED);
  }
  assert(cells[0] == 42 && cells[1] == 7);
}

int main(void) {
  check_values();
#pragma omp target
  check_values();
  contend_on_the_host();
  contend_on_the_device();
  draw_tickets();
  write_through_builtins();
}
