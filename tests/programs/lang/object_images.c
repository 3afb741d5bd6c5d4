// Initializers give the same bytes to static and automatic objects, and writes leave their
// neighbours alone.
#include <assert.h>
#include <stddef.h>
#include <string.h>

struct Record {
  char name[6];
  int low : 3, : 2;
  unsigned long wide : 61;
  _Bool flag : 1;
  union {
    char small;
    double real;
  };
  const char *text;
  short grid[2][3];
};

#define RECORD                                                                                     \
  {"abcd", -3, 0x1234567890abcde, 2, .real = 1.5, "xyz" + 1, {{1}, {4, 5}}, .name[1] = 'B'}

static struct Record shared = RECORD;
static int sparse[1000000] = {1, [500] = 2};
static int *inside = &sparse[500];
static long asNumber = (long)&sparse[1];
static const struct Record *literal = &(struct Record){.low = 2};
static struct {
  int count;
  short items[];
} flexible = {3, {7, 8, 9}};
static wchar_t wide[] = L"a\x1234";
static _Thread_local int perThread = 5;

extern int alias __attribute__((alias("original")));
int original = 11;
extern void absent(void) __attribute__((weak));
static int constructed;
__attribute__((constructor)) static void construct(void) { constructed = 1; }

static void check(struct Record *r) {
  assert(memcmp(r->name, "aBcd\0", 6) == 0);
  assert(r->low == -3 && r->wide == 0x1234567890abcde && r->flag && r->real == 1.5);
  assert(strcmp(r->text, "yz") == 0 && r->grid[0][1] == 0 && r->grid[1][1] == 5);

  assert((r->low = 5) == -3 && r->low++ == -3 && (r->low -= 3) == 3);
  assert(r->wide == 0x1234567890abcde && r->flag);
  r->wide = -1;
  assert(r->low == 3 && r->wide == (1ul << 61) - 1 && r->flag);
}

static long corner(int rows, int columns, long (*matrix)[rows][columns]) {
  rows = columns = 0;
  assert(sizeof *matrix == 12 * sizeof(long) && &(*matrix)[2] - &(*matrix)[0] == 2);
  return matrix[1][2][3];
}

int main(void) {
  struct Record local = RECORD;
  check(&local);
  check(&shared);

  assert(*inside == 2 && sparse[999999] == 0 && asNumber == (long)(sparse + 1));
  assert(literal->low == 2 && flexible.items[2] == 9 && wide[1] == 0x1234 && perThread++ == 5);
  assert(alias == 11 && !absent && constructed);

  for (int round = 0; round < 2; round++) {
    int constant[8] = {1, 2, 3, 4, 5, 6}, computed[300] = {round, [7] = round + 1};
    char padded[8] = "ab", exact[2] = "ab";
    assert(constant[5] == 6 && constant[7] == 0 && computed[7] == round + 1 && !computed[299]);
    assert(padded[7] == 0 && exact[1] == 'b');
    constant[7] = computed[299] = padded[7] = 1;
  }

  long matrices[2][3][4] = {[1][2][3] = 42};
  assert(corner(3, 4, matrices) == 42);

  struct __attribute__((packed)) {
    char tag;
    struct Record record;
  } packed = {1, RECORD};
  local = packed.record;
  check(&local);
}
