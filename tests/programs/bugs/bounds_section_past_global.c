// The section is one longer than the static array.
static float samples[256];

int main(void) {
  float *p = samples;
#pragma omp target map(tofrom: p[0:257]) // bug: out-of-bounds p
  p[0] = 1.0f;
}
