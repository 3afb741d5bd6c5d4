// A task is allocated with room for n, and queued. If it may not be deferred, its creator runs it.
// golden: task.host.ll
// show: ^@f
void work(long);

void f(long n) {
#pragma omp task
  work(n);
}
