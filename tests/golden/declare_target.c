// The device has a resident variable itself, and only a pointer to a linked one. The host has an
// entry for each.
// golden: declare_target.host.ll
// golden: declare_target.nvptx.ll --offload-device-only --offload-arch=sm_90
// show: ^@(resident|linked)|offloading.entry\.
int resident, linked[100];
#pragma omp declare target enter(resident) link(linked)
