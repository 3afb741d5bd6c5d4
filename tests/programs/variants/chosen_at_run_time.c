// A condition or a device's number that only the running program knows.
#include <assert.h>
#include <omp.h>

struct pair { int x, y; };
int level;
static struct pair low(int x) { return (struct pair){x, 1}; }
static struct pair high(int x) { return (struct pair){x, 2}; }
#pragma omp declare variant(low) match(user={condition(score(1): level > 0)})
#pragma omp declare variant(high) match(user={condition(score(2): level > 1)})
static struct pair base(int x) { return (struct pair){x, 0}; }

static int runs_on_device(int number) {
  int answer = 0;
#pragma omp metadirective when(target_device={device_num(number), kind(nohost)}: target map(answer))
  answer = !omp_is_initial_device();
  return answer;
}

int main(void) {
  int calls = 0;
  for (level = 0; level < 3; level++)
    assert(base(calls++).y == level);
  assert(calls == 3);
  assert(runs_on_device(0) && !runs_on_device(omp_get_initial_device()));
}
