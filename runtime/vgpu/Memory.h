// The virtual GPU's memory that no map made: what omp_target_alloc and a kernel's malloc return.
#pragma once

#include <cstddef>

namespace ompc::vgpu {

/// Fresh memory is filled with this, so that reading it shows: four or eight of them are a NaN, a
/// negative integer, or a pointer that faults.
constexpr unsigned char Poison = 0xFF;

void poison(void *memory, size_t bytes);

/// Poisons a block, and remembers it as the device's.
void adopt(void *memory, size_t bytes);
void disown(void *memory);
bool owns(const void *address);

} // namespace ompc::vgpu
