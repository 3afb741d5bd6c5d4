// Collects primes in a list, in whatever order the threads find them.
#include <stdio.h>

#define N 1000

static int isPrime(int n) {
  for (int divisor = 2; divisor * divisor <= n; divisor++)
    if (n % divisor == 0)
      return 0;
  return 1;
}

int main(void) {
  int primes[N] = {0}, count = 0;
#pragma omp target teams distribute parallel for map(tofrom: count, primes)
  for (int n = 2; n < N; n++)
    if (isPrime(n)) {
      int place;
#ifdef ATOMIC
#pragma omp atomic capture
#endif
      place = count++;
      primes[place] = n;
    }
  printf("%d primes, and the list starts with %d\n", count, primes[0]);
}
