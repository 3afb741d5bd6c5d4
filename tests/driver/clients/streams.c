// Checks that the simulator puts work off for as long as the driver API allows, and no longer.
#include <assert.h>
#include <stddef.h>

typedef void *Handle;
int cuInit(unsigned), cuDevicePrimaryCtxRetain(Handle *, int), cuCtxSetCurrent(Handle), cuCtxSynchronize(void),
    cuMemAllocManaged(int **, size_t, unsigned), cuMemFree_v2(int *), cuStreamCreate(Handle *, unsigned),
    cuStreamSynchronize(Handle), cuStreamDestroy_v2(Handle), cuMemsetD32Async(int *, unsigned, size_t, Handle),
    cuMemcpyDtoH_v2(int *, int *, size_t), cuMemcpyHtoDAsync_v2(int *, int *, size_t, Handle),
    cuEventCreate(Handle *, unsigned), cuEventRecord(Handle, Handle), cuStreamWaitEvent(Handle, Handle, unsigned);

int main(void) {
  Handle context, blocking, apart, event;
  int *x, *y, seen = 5;
  assert(!cuInit(0) && !cuDevicePrimaryCtxRetain(&context, 0) && !cuCtxSetCurrent(context));
  assert(!cuStreamCreate(&blocking, 0) && !cuStreamCreate(&apart, 1) && !cuEventCreate(&event, 0));
  assert(!cuMemAllocManaged(&x, 4, 1) && !cuMemAllocManaged(&y, 4, 1));
  *x = *y = 0;

  // The legacy stream waits for a blocking one, and not for another.
  assert(!cuMemsetD32Async(x, 1, 1, blocking) && !cuMemsetD32Async(y, 2, 1, apart) && *x == 0);
  assert(!cuMemcpyDtoH_v2(&seen, x, 4) && seen == 1 && *y == 0);
  // An event stands for the work before it, and not for what follows.
  assert(!cuEventRecord(event, apart) && !cuMemsetD32Async(y, 3, 1, apart) && !cuStreamWaitEvent(blocking, event, 0));
  assert(!cuStreamSynchronize(blocking) && *y == 2);
  assert(!cuStreamDestroy_v2(apart) && !cuCtxSynchronize() && *y == 3);
  // Memory that is not pinned has been read when the call returns.
  assert(!cuMemcpyHtoDAsync_v2(y, &seen, 4, blocking));
  seen = 9;
  assert(!cuMemsetD32Async(x, 4, 1, blocking) && *x == 1);
  assert(*y == 1 && !cuMemFree_v2(y) && *x == 4);
}
