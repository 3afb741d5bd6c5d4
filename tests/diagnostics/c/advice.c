// flags: -Wall
// Legal code that is probably a slip, beside the forms that must not be taken for one.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

void unused(int parameter) {
  int forgotten; // warning: 'forgotten' is never used
  __attribute__((unused)) int declared;
}

void conditions(int x, char *name, unsigned char *bytes) {
  if (x = 1) // warning: write '==' to compare
    while ((x = getchar()))
      x = name == "name"; // warning: use strcmp
  name = bytes; // warning: pointer-sign
}

void formats(int i, long l, double d, float f, char *s) {
  printf("%d %5.*f %-3s %zu %c %p %lld%%\n", i, i, f, s, sizeof i, *s, s, 1LL);
  scanf("%d %*d %lf %f %9[^]x] %hhd", &i, &d, &f, s, s);
  printf("%d\n", l); // warning: '%d' needs 'int', but this is 'long'
  printf("%s\n", d); // warning: '%s' needs 'char *', but this is 'double'
  scanf("%f", &d); // warning: '%f' needs 'float *', but this is 'double *'
  scanf("%d", i); // warning: '%d' needs 'int *', but this is 'int'
  printf("%d %d\n", i); // warning: there is no argument for '%d'
  printf("%d\n", i, i); // warning: the format does not use this argument
}

int sign(int x) {
  if (x > 0)
    return 1;
} // warning: 'sign' can reach its end without returning a value

int search(int x) {
  while (1)
    if (x++)
      break;
} // warning: return-type

int ends_well(int x) {
  switch (x) {
  case 0:
    exit(1);
  case 1:
    for (;;)
      x++;
  default:
    assert(0);
  }
}
