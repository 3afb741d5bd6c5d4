// A kernel cannot call what is declared for the host alone.
int ask(void) { return 1; }
#pragma omp declare target enter(ask) device_type(host)

void kernel(int *p) {
#pragma omp target map(p[0:1])
  *p = ask(); // error: host-only-on-device
}
