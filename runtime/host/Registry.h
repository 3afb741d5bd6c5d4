// The programs and libraries of this process that have images, and the devices that can run them.
#pragma once

#include "host/Device.h"

namespace ompc {

/// OMP_TARGET_OFFLOAD
enum class Policy { Default, Mandatory, Disabled };
Policy offloadPolicy();

/// This is also the host's number.
int deviceCount();
/// Where that is 0: what each driver has said, or which GPUs the images do not suit.
std::string whyNoDevice();

/// The device, with all images that suit it loaded. It is null for the host, and for any number
/// where there are no devices. Another number is a Failure.
Device *deviceNumbered(int64_t number);

} // namespace ompc
