// Lists the primes below a limit.
#include <stdio.h>

enum { LIMIT = 10000 };

static int primes[LIMIT];

static int isPrime(int n) {
  for (int divisor = 2; divisor * divisor <= n; divisor++)
    if (n % divisor == 0)
      return 0;
  return n > 1;
}

int main(void) {
  int count = 0;
#pragma omp target data map(alloc: primes)
  {
#pragma omp target parallel for reduction(inscan, +: count)
    for (int n = 0; n < LIMIT; n++) {
      if (isPrime(n))
        primes[count] = n;
#pragma omp scan exclusive(count)
      count += isPrime(n);
    }
#pragma omp target update from(primes[0:count])
  }
  int inOrder = 1;
  for (int i = 1; i < count; i++)
    inOrder &= primes[i - 1] < primes[i];
  printf("%d primes, %s, and the 1000th is %d\n", count, inOrder ? "in order" : "mixed", primes[999]);
}
