// Every way out of a scope runs its cleanups, innermost first, and frees its arrays.
#include <assert.h>
#include <setjmp.h>
#include <string.h>

static char trace[64];
static void note(char *name) { strncat(trace, name, 1); }
#define GUARD(name) __attribute__((cleanup(note))) char name = #name[0]

static int traced(const char *expected) {
  int same = strcmp(trace, expected) == 0;
  trace[0] = 0;
  return same;
}

static int leave(int how) {
  GUARD(a);
  for (int i = 0; i < 2; i++) {
    GUARD(b);
    if (how == 0)
      break;
    if (how == 1)
      continue;
    {
      GUARD(c);
      if (how == 2)
        goto out;
      if (how == 3)
        return (int)strlen(trace);
    }
    GUARD(d);
  }
out:
  note("-");
  return -1;
}

static void repeat(void) {
  GUARD(a);
  int round = 0;
again:;
  GUARD(b);
  if (++round < 3)
    goto again;
}

// Without freeing, this would need 4 GB of stack.
static long reuseStack(int n) {
  long sum = 0;
  int round = 0;
again:;
  volatile char buffer[n];
  buffer[n - 1] = 1;
  sum += buffer[n - 1];
  if (++round < 4000)
    goto again;
  return sum;
}

static int enterBlock(int skip) {
  if (skip)
    goto inside;
  if (0) {
    int table[64];
  inside:
    for (int i = 0; i < 64; i++)
      table[i] = i;
    return table[skip];
  }
  return -1;
}

static int duff(int count) {
  int steps = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
  case 0:
    do {
      steps++;
    case 2:
      steps++;
    case 1:
      steps++;
    } while (--rounds > 0);
  }
  return steps;
}

static int classify(long n) {
  switch (n) {
  case -5000000000 ... - 1:
    return 1;
  default:
    return 2;
  case '0' ... '9':
  case 0:
    return 3;
  }
}

static int interpret(const char *program) {
  static void *const operations[] = {&&stop, &&increment, &&twice};
  int value = 0;
  goto *operations[*program++ - '0'];
increment:
  value++;
  goto *operations[*program++ - '0'];
twice:
  value *= 2;
  goto *operations[*program++ - '0'];
stop:
  return value;
}

static jmp_buf recovery;
void definedNowhere(void);

int main(void) {
  leave(0);
  assert(traced("b-a"));
  leave(1);
  assert(traced("bb-a"));
  leave(2);
  assert(traced("cb-a"));
  assert(leave(3) == 0 && traced("cba"));
  leave(4);
  assert(traced("cdbcdb-a"));
  repeat();
  assert(traced("bbba"));

  assert(reuseStack(1 << 20) == 4000);
  assert(enterBlock(7) == 7 && enterBlock(0) == -1);
  assert(duff(7) == 7 && duff(8) == 8 && duff(9) == 9);
  assert(classify(-4000000000) == 1 && classify(10) == 2 && classify('9') == 3);
  assert(interpret("1122120") == 18);

  volatile int attempts = 0;
  if (setjmp(recovery) < 3)
    longjmp(recovery, ++attempts);
  assert(attempts == 3);

  if (sizeof(long) == 1)
    definedNowhere();
}
