// devices: vgpu
// aborts: unchecked_crash.c:8:
// aborts: -fsanitize=offload
// Fresh device memory is poison, so a pointer that was never copied faults.
int main(void) {
  int value = 0;
  struct { int *volatile data; } holder = {&value};
#pragma omp target map(alloc: holder)
  *holder.data = 1;
}
