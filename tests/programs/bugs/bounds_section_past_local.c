// The section's second number is taken for its end, in a function that sees only a pointer.
static void clear(int *values, int first, int end) {
#pragma omp target map(from: values[first:end]) // bug: out-of-bounds values
  for (int i = first; i < end; i++)
    values[i] = 0;
}

int main(void) {
  int counts[100];
  clear(counts, 50, 100);
}
