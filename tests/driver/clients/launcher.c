// A client of the driver API that is compiled against NVIDIA's own cuda.h. It runs one kernel of a
// PTX file, and prints the 128 ints that it leaves.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(wanted, call) ((call) == (wanted) ? (void)0 : (fprintf(stderr, "%s\n", #call), exit(1)))
#define CHECK(call) EXPECT(CUDA_SUCCESS, call)

int main(int argc, char **argv) {
  CUdevice device;
  CUcontext context;
  CUdeviceptr out;
  int value;
  EXPECT(CUDA_ERROR_NOT_INITIALIZED, cuDeviceGet(&device, 0));
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  EXPECT(CUDA_ERROR_INVALID_CONTEXT, cuMemAlloc(&out, 4));
  CHECK(cuCtxCreate(&context, NULL, 0, device));
#define ATTRIBUTE(name, wanted) CHECK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_##name, device)), EXPECT(wanted, value)
  ATTRIBUTE(MULTIPROCESSOR_COUNT, 132);
  ATTRIBUTE(COMPUTE_CAPABILITY_MAJOR, 9);
  ATTRIBUTE(MAX_THREADS_PER_MULTIPROCESSOR, 2048);
  ATTRIBUTE(MAX_BLOCKS_PER_MULTIPROCESSOR, 32);
  ATTRIBUTE(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 227 << 10);
  ATTRIBUTE(RESERVED_SHARED_MEMORY_PER_BLOCK, 1024);
  size_t limit;
  CHECK(cuCtxGetLimit(&limit, CU_LIMIT_MALLOC_HEAP_SIZE)), EXPECT(8 << 20, limit);

  CUmodule module;
  CUfunction kernel;
  CUstream stream;
  CUevent events[2];
  CHECK(cuModuleLoad(&module, argv[1]));
  EXPECT(CUDA_ERROR_NOT_FOUND, cuModuleGetFunction(&kernel, module, "absent"));
  CHECK(cuModuleGetFunction(&kernel, module, argv[2]));
  CHECK(cuMemAllocManaged(&out, 128 * sizeof(int), CU_MEM_ATTACH_GLOBAL));
  CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  void *arguments[] = {&out};
  EXPECT(CUDA_ERROR_INVALID_VALUE, cuLaunchKernel(kernel, 1, 1, 1, 1025, 1, 1, 0, stream, arguments, NULL));
  EXPECT(CUDA_ERROR_INVALID_VALUE, cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 49153, stream, arguments, NULL));
  CHECK(cuEventCreate(&events[0], 0)), CHECK(cuEventCreate(&events[1], 0));
  CHECK(cuEventRecord(events[0], stream));
  if (strcmp(argv[2], "threeDimensions") == 0)
    CHECK(cuLaunchKernel(kernel, 2, 2, 2, 4, 2, 2, 64, stream, arguments, NULL));
  else
    CHECK(cuLaunchKernel(kernel, 1, 1, 1, 128, 1, 1, 0, stream, arguments, NULL));
  CHECK(cuEventRecord(events[1], stream));
  CHECK(cuStreamSynchronize(stream));
  float milliseconds;
  CHECK(cuEventElapsedTime(&milliseconds, events[0], events[1]));
  for (int i = 0; i < 128; i++)
    printf("%d ", ((int *)out)[i]);
  CHECK(cuMemFree(out));
  CHECK(cuStreamDestroy(stream));
  CHECK(cuModuleUnload(module));
  CHECK(cuCtxDestroy(context));
}
