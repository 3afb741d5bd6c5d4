// Teams that have threads, and no parallel region for them, still combine all their results.
int main(void) {
  volatile int hidden = 7;
  int seven = hidden;
  double sum = 19;
#pragma omp target teams distribute num_teams(40) thread_limit(seven) reduction(+ : sum)
  for (int i = 0; i < 100; i++)
    sum += i;
  return sum != 4969;
}
