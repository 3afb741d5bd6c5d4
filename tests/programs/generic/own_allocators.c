// uses_allocators makes an allocator for the region, whose alignment holds for all that it gives.
#include <assert.h>
#include <omp.h>
#include <stdint.h>

int main(void) {
  const omp_alloctrait_t traits[] = {{omp_atk_fallback, omp_atv_null_fb}, {omp_atk_alignment, 256}};
  omp_allocator_handle_t aligned = omp_null_allocator;
  char x = 5;
  for (int onDevice = 0; onDevice < 2; onDevice++) {
#pragma omp target if(onDevice) allocate(aligned: x) private(x) uses_allocators(aligned(traits))
    {
      void *memory = omp_alloc(10, aligned);
      assert(memory && (uintptr_t)memory % 256 == 0 && (uintptr_t)&x % 256 == 0);
      omp_free(memory, aligned);
    }
#pragma omp target parallel num_threads(2) if(target: onDevice) \
    uses_allocators(memspace(omp_default_mem_space), traits(traits): aligned)
    {
      char mine[3];
#pragma omp allocate(mine) allocator(aligned)
      assert((uintptr_t)mine % 256 == 0);
    }
  }
  assert(aligned == omp_null_allocator);
}
