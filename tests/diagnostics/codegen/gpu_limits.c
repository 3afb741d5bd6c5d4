// flags: --offload-arch=sm_90 -S -emit-llvm
double widen(double x) {
  return x * 3.0L; // error: type-not-on-gpu
}

double wide(__int128 x) { return x; } // error: wide-conversion-on-gpu

double folded(void) { return (double)0.1L; }

int jump(int far) {
  void *to = far ? &&there : &&here;
  goto *to; // error: computed-goto-on-gpu
here:
  return 0;
there:
  return 1;
}

_Thread_local int calls;

int count(void) {
  return ++calls; // error: thread-local
}

double run(void) {
  double result;
#pragma omp target map(from : result)
  result = widen(1) + wide(1) + folded() + jump(1) + count();
  return result;
}
