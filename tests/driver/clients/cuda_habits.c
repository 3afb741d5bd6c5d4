// A libcuda.so.1 that hands each call to the simulator, whose path is SIMULATOR, until its own exit
// handler has run. CUDA_HABIT may be
//   mismatch   cuInit fails, as it does after an update of the driver with no reboot
//   absent     there is no GPU
//   log        each call's name goes to standard error
//   slow       a large copy to the device ends only when a kernel has been launched meanwhile
//   blackwell  the card says that it is an sm_120, on which code for sm_90a does not load
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k
#define SIMULATED(name) \
  ((int (*)(WORDS))dlsym(dlopen(SIMULATOR, RTLD_NOW | RTLD_DEEPBIND), #name))(a, b, c, d, e, f, g, h, i, j, k)
#define PASS(name) int name(WORDS) { return note(#name, c), ended ? 4 : SIMULATED(name); }

static int ended;
static void end(void) { ended = 1; }
static int is(const char *habit) { return !strcmp(getenv("CUDA_HABIT") ?: "", habit); }

static void note(const char *name, long bytes) {
  static _Atomic int launches;
  if (is("log"))
    fprintf(stderr, "%s\n", name);
  launches += !strcmp(name, "cuLaunchKernel");
  if (is("slow") && !strcmp(name, "cuMemcpyHtoDAsync_v2") && bytes >= 1 << 20) {
    const int before = launches;
    fclose(fopen("copying", "w"));
    while (launches == before)
      usleep(1000);
  }
}

PASS(cuDeviceGetCount) PASS(cuDeviceGetName) PASS(cuMemGetInfo_v2) PASS(cuMemAlloc_v2) PASS(cuMemAllocManaged)
PASS(cuMemFree_v2) PASS(cuMemHostAlloc) PASS(cuMemFreeHost) PASS(cuMemcpyHtoDAsync_v2) PASS(cuMemcpyDtoHAsync_v2)
PASS(cuMemcpyDtoDAsync_v2) PASS(cuModuleUnload) PASS(cuModuleGetFunction) PASS(cuModuleGetGlobal_v2)
PASS(cuFuncGetAttribute) PASS(cuCtxSetLimit) PASS(cuCtxGetLimit) PASS(cuLaunchKernel) PASS(cuCtxSetCurrent)
PASS(cuDevicePrimaryCtxRetain) PASS(cuStreamCreate) PASS(cuStreamSynchronize) PASS(cuMemcpy2DAsync_v2)
PASS(cuOccupancyMaxActiveBlocksPerMultiprocessor)

int cuInit(WORDS) {
  static int starts;
  const int result = is("mismatch") ? 803 : is("absent") ? 100 : SIMULATED(cuInit);
  if (starts++ == 0)
    atexit(end);
  return result;
}

int cuGetErrorString(WORDS) {
  if ((int)a != 803)
    return SIMULATED(cuGetErrorString);
  return *(const char **)b = "system has unsupported display driver / cuda driver combination", 0;
}

int cuDeviceGetAttribute(WORDS) {
  enum { Major = 75, Minor = 76 };
  if (is("blackwell") && ((int)b == Major || (int)b == Minor))
    return *(int *)a = (int)b == Major ? 12 : 0, 0;
  return SIMULATED(cuDeviceGetAttribute);
}

int cuModuleLoadDataEx(WORDS) {
  enum { NoBinaryForGpu = 209 };
  const char *image = (const char *)b;
  if (is("blackwell") && (!strncmp(image, "\177ELF", 4) || strstr(image, ".target sm_90a")))
    return NoBinaryForGpu;
  return SIMULATED(cuModuleLoadDataEx);
}
