// 'dispatch' calls the variant, with device pointers and an interop object.
#include <assert.h>
#include <omp.h>

static int on_device(int n, double *x, omp_interop_t object) {
  assert(omp_get_interop_int(object, omp_ipr_device_num, 0) == omp_get_default_device());
#pragma omp target is_device_ptr(x)
  for (int i = 0; i < n; i++)
    x[i] *= 10;
  return 1;
}

#pragma omp declare variant(on_device) match(construct={dispatch}) \
    adjust_args(need_device_ptr: x) adjust_args(nothing: n) append_args(interop(targetsync))
static int scale(int n, double *x) {
  for (int i = 0; i < n; i++)
    x[i] *= 2;
  return 0;
}

int main(void) {
  double x[2] = {1, 2}, other = 1;
  int last = omp_get_num_devices() - 1, used;
#pragma omp target data map(x) device(last)
  {
    // Only the outermost call is dispatched.
#pragma omp dispatch device(last) depend(in: x) nowait
    used = scale(2 + scale(1, &other), x);
    assert(used && other == 2 && omp_get_default_device() == 0);
    double *address = omp_get_mapped_ptr(x, last);
#pragma omp dispatch device(last) is_device_ptr(address)
    scale(1, address);
  }
  assert(x[0] == 100 && x[1] == 20);

#pragma omp dispatch novariants(used)
  scale(1, x);
#pragma omp dispatch nocontext(used) novariants(!used)
  scale(1, x);
  assert(x[0] == 400);
}
