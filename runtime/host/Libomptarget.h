// The entries of LLVM 22's libomptarget that the host layer calls. The linker's --wrap sends a
// program's calls to the host layer instead, and leaves the real ones under __real_ names.
#pragma once

#include "abi/Kernel.h"
#include "abi/Maps.h"

#include <cstddef>

namespace ompc {

/// A construct's data, as a stub passes it: entry by entry in parallel arrays.
struct OffloadArrays {
  uint32_t count;
  void **bases, **begins;
  int64_t *sizes;
  uint64_t *types;
  const char **names;
  abi::Mapper **mappers;
};

/// __tgt_kernel_arguments, version 3.
struct KernelArguments {
  uint32_t version, count;
  void **bases, **begins;
  int64_t *sizes;
  uint64_t *types;
  const char **names;
  abi::Mapper **mappers;
  uint64_t tripCount, flags;
  uint32_t teams[3], threads[3];
  uint32_t dynamicSharedBytes;

  OffloadArrays arrays() const { return {count, bases, begins, sizes, types, names, mappers}; }
};

using DataEntry = void(const abi::Ident *place, int64_t device, uint32_t count, void **bases,
                       void **begins, int64_t *sizes, uint64_t *types, const char **names,
                       abi::Mapper **mappers);

/// Returns nonzero if the region must run on the host instead.
using KernelEntry = int(const abi::Ident *place, int64_t device, int32_t teams, int32_t threads,
                        void *region, KernelArguments *arguments);

} // namespace ompc

extern "C" {
ompc::DataEntry __real___tgt_target_data_begin_mapper, __real___tgt_target_data_end_mapper,
    __real___tgt_target_data_update_mapper;
ompc::KernelEntry __real___tgt_target_kernel;

void *__real_omp_target_alloc(size_t bytes, int device);
void __real_omp_target_free(void *memory, int device);
int __real_omp_target_memcpy(void *to, const void *from, size_t bytes, size_t toOffset,
                             size_t fromOffset, int toDevice, int fromDevice);
int __real_omp_target_is_accessible(const void *memory, size_t bytes, int device);
void *omp_get_mapped_ptr(const void *host, int device);
int omp_get_num_devices();
int omp_get_default_device();
int omp_get_max_teams();
int omp_get_teams_thread_limit();
}
