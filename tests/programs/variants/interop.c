// An interop object has the driver's handles if the device has a driver, and waits for dependences.
#include <assert.h>
#include <omp.h>
#include <string.h>

int main(void) {
  omp_interop_t object = omp_interop_none;
  int status, x = 0;
  omp_get_interop_int(object, omp_ipr_device_num, &status);
  assert(status == omp_irc_empty);

#pragma omp target map(x) depend(out: x) nowait
  x = 1;
#pragma omp interop init(prefer_type("cuda", "hip"), targetsync: object) device(0) depend(in: x)
  assert(x == 1 && omp_get_interop_int(object, omp_ipr_device_num, &status) == 0 && !status);
  assert(!omp_get_interop_ptr(object, omp_ipr_device_num, &status) && status == omp_irc_type_int);
  assert(!strcmp(omp_get_interop_name(object, omp_ipr_targetsync), "targetsync"));

  const char *vendor = omp_get_interop_str(object, omp_ipr_vendor_name, &status);
  assert(vendor ? omp_get_interop_ptr(object, omp_ipr_targetsync, 0) != 0 : status == omp_irc_no_value);
#pragma omp interop use(object)
#pragma omp interop destroy(object)
  assert(object == omp_interop_none);
}
