// ctype.h gives a device the host's answers, by macros and by functions. omp_realloc keeps the
// contents and the alignment.
#include <assert.h>
#include <ctype.h>
#include <omp.h>
#include <stdint.h>
#pragma omp requires dynamic_allocators

#define CLASSES(call)                                                                              \
  call(isalnum) call(isalpha) call(isblank) call(iscntrl) call(isdigit) call(isgraph)              \
  call(islower) call(isprint) call(ispunct) call(isspace) call(isupper) call(isxdigit)
#define BOTH(name) bits = bits * 4 + 2 * !name(c) + !(name)(c);

static long describe(int c) {
  long bits = 0;
  CLASSES(BOTH)
  return ((bits * 256 + tolower(c)) * 256 + toupper(c)) * 256 + (tolower)(c) + (toupper)(c);
}

int main(void) {
  long described[257];
#pragma omp target teams distribute parallel for map(from : described)
  for (int c = -1; c < 256; c++) described[c + 1] = describe(c);
  for (int c = -1; c < 256; c++) assert(described[c + 1] == describe(c));

#pragma omp target
  {
    omp_alloctrait_t traits[] = {{omp_atk_alignment, 512}};
    omp_allocator_handle_t wide = omp_init_allocator(omp_default_mem_space, 1, traits);
    int *numbers = omp_realloc(NULL, 3 * sizeof(int), wide, omp_null_allocator);
    numbers[2] = 42;
    numbers = omp_realloc(numbers, 9000 * sizeof(int), omp_null_allocator, omp_null_allocator);
    assert(numbers[2] == 42 && (uintptr_t)numbers % 512 == 0);
    assert(!omp_realloc(numbers, 0, wide, wide));
  }
}
