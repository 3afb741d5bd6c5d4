// The programs of this folder repeat published experiments in OpenMP, most at a smaller size. Each
// variant is a function, and works on memory that stays on the device.
#pragma once

#include <omp.h>

/// Zeros, from a kernel that the tables leave out.
static void *deviceArray(long bytes) {
  int *memory = omp_target_alloc(bytes, omp_get_default_device());
#pragma omp target teams distribute parallel for is_device_ptr(memory)
  for (long i = 0; i < bytes / 4; i++)
    memory[i] = 0;
  return memory;
}
