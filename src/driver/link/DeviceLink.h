// Joins the device code of a whole program, and makes an image for each device.
#pragma once

#include "codegen/machine/Registration.h"
#include "codegen/pipeline/DevicePipeline.h"
#include "driver/compile/DeviceCode.h"
#include "driver/compile/Session.h"

namespace ompc {

/// The pipeline with the runtime and the maths libraries that this machine has for the device.
DevicePipeline devicePipeline(const Options &options, const Target &device,
                              const CodegenOptions &codegen, Diagnostics &diagnostics);

/// Each device once, in the order of first appearance.
std::vector<Target> devicesOf(llvm::ArrayRef<DeviceCode> code);

/// For the devices that the command line names, else for those that the code was compiled for.
std::vector<DeviceImage> linkDevices(Session &session, llvm::ArrayRef<DeviceCode> code);

} // namespace ompc
