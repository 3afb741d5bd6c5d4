// What a program or a shared library hands to the host runtime: its images and their entries when
// it starts, and the arguments of each construct. The entries and arguments are LLVM 22's.
#pragma once

#include "abi/Maps.h"

#include <string>

namespace ompc::abi {

/// A variable that device functions use although it is not `declare target`. They reach it through
/// a pointer, and each kernel that may call them maps it.
struct ImplicitMap {
  const char *name;
  uint64_t bytes, type;
  uint64_t isPointer;
};

/// An image has a symbol of this name for each thing that a kernel needs of the runtime: one of
/// those below, or the name of an implicitly mapped variable's entry.
inline std::string needOf(std::string_view kernel, std::string_view need) {
  return std::string(kernel).append("_needs_").append(need);
}
constexpr std::string_view PrintNeed = "printing";
/// It may print, or say through the same log that it has failed.
constexpr std::string_view LogNeed = "log";
constexpr std::string_view HeapNeed = "heap";
/// The driver cannot tell how much stack it takes.
constexpr std::string_view StackNeed = "stack";
/// Its one parameter is the address of its arguments, for they are too many.
constexpr std::string_view ArgumentBufferNeed = "argument_buffer";
/// Where an image keeps its PrintState and, for AMD, the address of its first Arena.
constexpr const char *LogVariable = "__ompc_print", *HeapVariable = "__ompc_heap";
/// Ends the name of a kernel's version for arguments that lead to different data.
constexpr const char *DistinctSuffix = "_distinct";
/// Ends the name of the pointer through which device code reaches a variable.
constexpr std::string_view LinkPointerSuffix = "_decl_tgt_ref_ptr";

/// A kernel, a `declare target` variable or a requirement, under its name in the images.
struct OffloadEntry {
  uint64_t reserved;
  uint16_t version, model;
  uint32_t flags;
  char *address;
  const char *name;
  uint64_t bytes, data;
  const ImplicitMap *implicitMap;

  bool isKernel() const { return address && bytes == 0; }
  bool isVariable() const { return bytes != 0 && !isIndirectFunction(); }
  /// The image has a variable of this name, which is to hold the host's address of the function.
  bool isIndirectFunction() const { return bytes != 0 && flags & 0x8; }
  bool requiresUnifiedMemory() const { return !address && data & 0x8; }
};

struct Image {
  /// As for --offload-arch.
  const char *device;
  /// A shared library for `vgpu` and `cpu`, an AMD code object, or what abi/NvidiaImage.h says.
  const char *bytes;
  uint64_t size;
  uint64_t reserved;
};

struct Program {
  const Image *images;
  uint64_t imageCount;
  const OffloadEntry *entries, *entriesEnd;
};

/// What the runtime finds under the name __ompc_executable, before any constructor of the program.
struct Executable {
  const Program *program;
  /// The C library's __dso_handle, by which it knows the program's exit handlers.
  void *const *handle;
  /// Its .fini_array, in which the C library always has one entry.
  void *const *destructors, *const *destructorsEnd;

  bool hasDestructors() const { return destructorsEnd - destructors > 1; }
};

/// A construct's data, as a stub passes it: entry by entry in parallel arrays.
struct OffloadArrays {
  uint32_t count;
  void **bases, **begins;
  int64_t *sizes;
  uint64_t *types;
  const char **names;
  Mapper **mappers;
};

/// __tgt_kernel_arguments, version 3.
struct KernelArguments {
  uint32_t version, count;
  void **bases, **begins;
  int64_t *sizes;
  uint64_t *types;
  const char **names;
  Mapper **mappers;
  uint64_t tripCount, flags;
  /// ompc uses one dimension, and passes `thread_limit`, `num_threads` and the inner trip count
  /// side by side.
  uint32_t teams[3], threads[3];
  uint32_t dynamicSharedBytes;

  OffloadArrays arrays() const { return {count, bases, begins, sizes, types, names, mappers}; }
};

/// The files in which AMD's runtime is looked for, in order.
constexpr const char *HipLibraries[] = {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so",
                                        "/opt/rocm/lib/libamdhip64.so"};

/// PTX has no initial values that refer to each other, and no short form for a long run of zeros. A
/// GPU's image lists what it has left out, with a copy that holds its value, up to a record of
/// zeros.
struct LateValue {
  char *variable;
  const char *value;
  uint64_t bytes;
};
constexpr const char *LateValues = "__ompc_late_values";

/// A variable's name in PTX, which reserves a few words and has only ASCII, without dots.
inline std::string ptxName(std::string_view name) {
  std::string spelled;
  for (const std::string_view word : {"_", "A7", "WARP_SZ", "function_name", "inlined_at"})
    spelled += name == word ? "$$" : "";
  for (const unsigned char c : name)
    spelled +=
        c < 128 && c != '$' && c != '.' ? std::string(1, char(c)) : '$' + std::to_string(c) + '$';
  return spelled;
}

} // namespace ompc::abi
