// The memory of `vgpu` and `cpu`. It lies between guard pages, apart from the host's heap, and its
// books are kept elsewhere, so a kernel that overruns a block harms only the device's data.
#pragma once

#include <string_view>

namespace ompc::vgpu {

/// Fresh memory is filled with this, so that reading it shows: four or eight of them are a NaN, a
/// negative integer, or a pointer that faults.
constexpr unsigned char Poison = 0xFF;

/// Keeps a forked child from inheriting the memory's lock.
void prepareForFork();

/// Null if there is no room. A block is aligned to its size, or to a page if that is less.
char *allocate(size_t bytes);
void release(void *block);

/// One core can neither fill the memory's bandwidth, nor clear fresh pages fast enough. These use
/// all.
void copy(void *to, const void *from, size_t bytes);
void poison(char *memory, size_t bytes);

/// Counts an image's variables among the device's memory, or no longer.
void adopt(std::string_view range);
void disown(std::string_view range);

/// The stretch of the device's memory, with its guards, that `address` lies in. It may be empty.
std::string_view ownedAround(const void *address);

} // namespace ompc::vgpu
