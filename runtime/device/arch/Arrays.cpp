// The variable-length arrays of one call of a function on an AMD GPU. They lie in a room of fixed
// size in its frame, or else on the heap. codegen/pipeline/Amdgpu.cpp makes the calls.
#include "device/Debug.h"

namespace {

/// It lies before an array on the heap.
struct Spill {
  Spill *earlier;
  uint64_t mark;
};

struct Arrays {
  /// The bytes of the room that are taken. An array on the heap counts as one.
  uint32_t mark;
  Spill *last;
};

} // namespace

extern "C" void *__ompc_push_array(Arrays &arrays, char *room, uint64_t roomBytes, uint64_t bytes,
                                   uint64_t alignment) {
  const auto padding = [&](const void *start) { return -uintptr_t(start) & (alignment - 1); };
  const uint64_t start = arrays.mark + padding(room + arrays.mark);
  if (start <= roomBytes && bytes <= roomBytes - start) {
    arrays.mark = start + bytes;
    return room + start;
  }
  void *memory =
      bytes <= INT64_MAX ? ompc::machine::allocate(sizeof(Spill) + alignment + bytes) : nullptr;
  if (!memory)
    ompc::fail("the device's heap has no room for a variable-length array; ask for fewer teams, or "
               "for more bytes with LIBOMPTARGET_HEAP_SIZE");
  auto *spill = static_cast<Spill *>(memory);
  *spill = {arrays.last, arrays.mark++};
  arrays.last = spill++;
  return reinterpret_cast<char *>(spill) + padding(spill);
}

/// Ends the arrays that were made since the mark had this value.
extern "C" void __ompc_pop_arrays(Arrays &arrays, uint32_t mark) {
  for (Spill *spill; (spill = arrays.last) && spill->mark >= mark;) {
    arrays.last = spill->earlier;
    ompc::machine::release(spill);
  }
  arrays.mark = mark;
}
