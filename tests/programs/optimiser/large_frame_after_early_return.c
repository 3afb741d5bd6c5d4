// Setting up a large frame must not lose a value that was worked out before an early return.
// flags: -fstack-clash-protection
__attribute__((noinline)) long work(const volatile long *in) {
  long a = in[0], b = in[1], c = in[2], d = in[3], e = in[4], f = in[5], g = in[6], h = in[7];
  if (in[8] == 0)
    return 0;
  volatile long frame[8000];
  frame[0] = a, frame[1] = b, frame[2] = c, frame[3] = d, frame[4] = e, frame[5] = f, frame[6] = g, frame[7] = h;
  return frame[in[9]] + frame[0] + frame[1] + frame[2] + frame[3] + frame[4] + frame[5] + frame[6] + frame[7];
}

int main(void) {
  long in[10] = {1, 2, 3, 4, 5, 6, 7, 8, 1, 0}, result = 0;
#pragma omp target map(in, result)
  result = work(in);
  return result != 37 || work(in) != 37;
}
