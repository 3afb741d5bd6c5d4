// omp_pteam_mem_alloc puts a variable in address space 3, which is the shared memory of the team.
// golden: team_shared.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: tile
#include <omp.h>

void f(void) {
#pragma omp target teams
  {
    float tile[64];
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
#pragma omp parallel
    tile[omp_get_thread_num()] = 0;
  }
}
