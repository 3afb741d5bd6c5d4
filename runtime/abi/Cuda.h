// The numbers of the CUDA driver API, as CUDA 13's cuda.h has them. The host runtime is a client of
// that API and the simulator offers it, and neither needs the toolkit to be built.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ompc::cuda {

/// CUresult. The names are those of cuda.h, after CUDA_ERROR_.
#define OMPC_CUDA_RESULTS(X)                                                                       \
  X(Success, 0, "SUCCESS", "no error")                                                             \
  X(InvalidValue, 1, "INVALID_VALUE", "an argument is not valid")                                  \
  X(OutOfMemory, 2, "OUT_OF_MEMORY", "the device has no memory left")                              \
  X(NotInitialized, 3, "NOT_INITIALIZED", "cuInit has not been called")                            \
  X(Deinitialized, 4, "DEINITIALIZED", "the driver is shutting down")                              \
  X(NoDevice, 100, "NO_DEVICE", "there is no device")                                              \
  X(InvalidDevice, 101, "INVALID_DEVICE", "there is no such device")                               \
  X(InvalidImage, 200, "INVALID_IMAGE", "the image is not valid")                                  \
  X(InvalidContext, 201, "INVALID_CONTEXT", "the thread has no valid context")                     \
  X(NoBinaryForGpu, 209, "NO_BINARY_FOR_GPU", "the image has no code for this device")             \
  X(UnsupportedLimit, 215, "UNSUPPORTED_LIMIT", "the device has no such limit")                    \
  X(InvalidPtx, 218, "INVALID_PTX", "the PTX cannot be compiled")                                  \
  X(FileNotFound, 301, "FILE_NOT_FOUND", "the file cannot be read")                                \
  X(InvalidHandle, 400, "INVALID_HANDLE", "a handle is not valid")                                 \
  X(NotFound, 500, "NOT_FOUND", "there is no symbol of this name")                                 \
  X(NotReady, 600, "NOT_READY", "the work has not ended yet")                                      \
  X(IllegalAddress, 700, "ILLEGAL_ADDRESS", "a kernel accessed memory that it may not")            \
  X(OutOfResources, 701, "LAUNCH_OUT_OF_RESOURCES", "a block needs more than the device has")      \
  X(Assert, 710, "ASSERT", "an assertion failed in a kernel")                                      \
  X(AlreadyRegistered, 712, "HOST_MEMORY_ALREADY_REGISTERED", "the memory is registered already")  \
  X(NotRegistered, 713, "HOST_MEMORY_NOT_REGISTERED", "the memory is not registered")              \
  X(StackError, 714, "HARDWARE_STACK_ERROR", "a thread's stack overflowed")                        \
  X(IllegalInstruction, 715, "ILLEGAL_INSTRUCTION", "a kernel used an instruction wrongly")        \
  X(MisalignedAddress, 716, "MISALIGNED_ADDRESS", "a kernel used a misaligned address")            \
  X(InvalidAddressSpace, 717, "INVALID_ADDRESS_SPACE", "a kernel used the wrong address space")    \
  X(InvalidPc, 718, "INVALID_PC", "a kernel jumped to no code")                                    \
  X(LaunchFailed, 719, "LAUNCH_FAILED", "a kernel stopped before its end")                         \
  X(TooLargeToCooperate, 720, "COOPERATIVE_LAUNCH_TOO_LARGE", "not all blocks can be resident")    \
  X(NotSupported, 801, "NOT_SUPPORTED", "the operation is not supported")

enum class Result : int {
#define OMPC_ENUMERATOR(name, number, ...) name = number,
  OMPC_CUDA_RESULTS(OMPC_ENUMERATOR)
#undef OMPC_ENUMERATOR
};

/// CUDA_MEMCPY2D
struct Copy2D {
  enum Memory : int { Host = 1, Device = 2 };
  struct End {
    size_t x, y;
    Memory memory;
    char *host, *device;
    void *array;
    size_t pitch;
  } from, to;
  size_t bytes, rows;
};

/// CUdevice_attribute
enum class DeviceAttribute : int {
  MaxThreadsPerBlock = 1,
  MaxBlockX,
  MaxBlockY,
  MaxBlockZ,
  MaxGridX,
  MaxGridY,
  MaxGridZ,
  MaxSharedPerBlock,
  ConstantMemory,
  WarpSize,
  MaxPitch,
  MaxRegistersPerBlock,
  ClockRate,
  Multiprocessors = 16,
  CanMapHostMemory = 19,
  L2Size = 38,
  MaxThreadsPerMultiprocessor,
  UnifiedAddressing = 41,
  CapabilityMajor = 75,
  CapabilityMinor,
  MaxSharedPerMultiprocessor = 81,
  MaxRegistersPerMultiprocessor,
  ManagedMemory,
  PageableMemoryAccess = 88,
  ConcurrentManagedAccess,
  CooperativeLaunch = 95,
  MaxSharedPerBlockOptIn = 97,
  MaxBlocksPerMultiprocessor = 106,
  ReservedSharedPerBlock = 111,
};

/// CUfunction_attribute
enum class FunctionAttribute : int {
  MaxThreadsPerBlock,
  SharedBytes,
  ConstantBytes,
  LocalBytes,
  Registers,
  PtxVersion,
  BinaryVersion,
  CacheMode,
  MaxDynamicSharedBytes,
  PreferredSharedCarveout,
};

/// CUlimit
enum class Limit : int { StackSize, PrintfFifoSize, MallocHeapSize };

/// CUjit_option
enum class JitOption : int { ErrorLogBuffer = 5, ErrorLogBufferSize };

using DevicePointer = uint64_t;

} // namespace ompc::cuda
