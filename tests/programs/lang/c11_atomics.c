// _Atomic objects and <stdatomic.h>, in a kernel and on the host.
#include <assert.h>
#include <stdatomic.h>

struct totals {
  atomic_int count, largest;
  _Atomic(double) sum;
  _Atomic unsigned char wraps;
  atomic_long product;
  atomic_flag lock;
  atomic_bool seen;
};

int main(void) {
  for (int onDevice = 0; onDevice < 2; onDevice++) {
    struct totals t = {.product = 1, .lock = ATOMIC_FLAG_INIT};
    atomic_int winners = 0;
#pragma omp target teams distribute parallel for map(t, winners) if(target: onDevice)
    for (int i = 0; i < 300; i++) {
      t.count++;
      t.sum += 0.5;
      t.wraps -= 1;
      t.product *= i < 10 ? 2 : 1;
      t.seen = 1;
      int known = atomic_load_explicit(&t.largest, memory_order_relaxed);
      while (known < i && !atomic_compare_exchange_weak(&t.largest, &known, i))
        ;
      atomic_fetch_add(&winners, !atomic_flag_test_and_set(&t.lock));
    }
    assert(t.count == 300 && t.sum == 150 && t.wraps == 212 && t.product == 1024 && t.seen);
    assert(t.largest == 299 && winners == 1);
  }

  long cells[4], *_Atomic cursor = cells;
  assert(atomic_fetch_add(&cursor, 2) == cells && ++cursor == cells + 3 && cursor-- == cells + 3);
  assert(_Generic(&cursor, long *_Atomic *: 1, long **: 0) && _Generic(cursor, long *: 1));
}
