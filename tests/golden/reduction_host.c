// On the host, __kmpc_reduce_nowait may fold the copies of the threads into each other with the
// function below it. Where it returns 1, the thread folds its own into the original.
// golden: reduction_host.host.ll
// show: f_parallel$|reduction.func
void f(int sum) {
#pragma omp parallel reduction(+ : sum)
  sum++;
}
