// A stub fills the arguments and calls __tgt_target_kernel. If that declines, it calls the
// fallback. The entry pairs the address that it passes with the name of the kernel.
// golden: stub.host.ll
// show: ^@f$|region_id|offloading.entry\.__
void f(void) {
#pragma omp target
  ;
}
