// How a stub describes the data of a construct: LLVM's map types, and ompc's additions.
#pragma once

#include <stdint.h>

namespace ompc::abi {

enum MapType : uint64_t {
  Alloc = 0,
  To = 0x1,
  From = 0x2,
  Always = 0x4,
  Delete = 0x8,
  KernelParameter = 0x20,
  Private = 0x80,
  Literal = 0x100,
  Implicit = 0x200,
  Close = 0x400,
  Present = 0x1000,
  /// The base is the address of a pointer, to be aimed at the device's copy of its pointee.
  Attach = 0x4000,

  /// A literal that holds the bytes a team needs. It becomes the address of the leased buffer.
  ReductionSlots = 1ULL << 32,
  /// Repeats the entry before it: the pointer is a count, and the size a stride in bytes.
  Dimension = 1ULL << 33,
  /// The kernel does nothing with this pointer but dereference it.
  OnlyDereferenced = 1ULL << 34,
  /// Literals that hold the bytes of run-time length that each thread takes of its stack, and each
  /// team of the heap. The kernel does not get them.
  StackBytes = 1ULL << 35,
  HeapBytes = 1ULL << 36,
  /// The item's own bytes are never copied back, but what its mapper reaches from it may be.
  Constant = 1ULL << 37,
  /// The kernel gets the address of a copy of the argument, which all its teams share.
  OneCopy = 1ULL << 38,
  /// A literal that stands for the entries that __ompc_list_item has gathered under an iterator.
  List = 1ULL << 39,
  /// Nothing that the kernel does can write this data, unless another argument reaches it too.
  OnlyRead = 1ULL << 40,
  /// A scalar that is firstprivate by default, and that the kernel changes.
  MayBeResult = 1ULL << 41,
  /// Like StackBytes, but from lengths that may be others on the device.
  StackHint = 1ULL << 42,
  /// A literal that holds the iterations of one collapsed loop, for a kernel that takes slabs.
  LoopSize = 1ULL << 43,
  /// An argument of the kernel that is an address, even if it is a literal.
  Address = 1ULL << 44,
};

/// What `declare mapper` becomes. For each element, it calls __ompc_push_component with its items.
using Mapper = void(void *list, void *elements, int64_t bytes);

/// The device numbers that a stub passes for no `device` clause, and for the host.
constexpr int64_t DefaultDevice = -1, InitialDevice = INT32_MIN;

} // namespace ompc::abi
