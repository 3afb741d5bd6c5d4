// Device code on its way from a compilation to the link, and how an object file carries it.
#pragma once

#include "driver/options/Options.h"

#include <llvm/IR/Module.h>

namespace llvm::object {
class ObjectFile;
}

namespace ompc {

/// One source file's code for one device.
struct DeviceCode {
  /// For messages: the source, object or archive member that it came from.
  std::string origin;
  Target device;
  /// A link line often has no -O or -g, so the code remembers the options that the link needs.
  CodegenOptions options;
  /// Not yet optimised: that waits until all files are joined.
  std::string bitcode;
};

std::string toBitcode(const llvm::Module &module);

/// Puts the code in a section of the host's object. `ld -r` keeps it, and a final link drops it.
void embed(llvm::Module &host, llvm::ArrayRef<DeviceCode> code);

/// Throws Reported if the section is damaged, or was written by a newer ompc.
std::vector<DeviceCode> extractDeviceCode(const llvm::object::ObjectFile &object,
                                          const std::string &origin, Diagnostics &diagnostics);

} // namespace ompc
