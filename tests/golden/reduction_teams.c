// The main threads of the teams call __ompc_reduce_teams, with the last argument of the kernel as
// their buffer.
// golden: reduction_teams.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: omp_offloading.*_l\d+$
void f(int sum) {
#pragma omp target teams reduction(+ : sum)
  sum++;
}
