// Where ompc's own files are, and the programs and libraries that it was built to work with.
#pragma once

#include <llvm/ADT/Twine.h>

#include <optional>
#include <string>

namespace ompc {

extern const char *const Version;
/// The host runtime, among the resources.
constexpr const char *RuntimeLibrary = "libompc.so.1";
/// The folder of libomp, and the name by which programs load it. A download has its own.
std::string libompFolder();
extern const char *const LibompName;
/// Where LLVM's programs are, or nothing in a download.
extern const char *const LlvmToolFolder;

/// lib/ompc beside the executable's bin, in a build tree and in an installation alike.
const std::string &resourceFolder();
inline std::string resource(const llvm::Twine &name) {
  return (resourceFolder() + "/" + name).str();
}

/// The course, with the manual beside it.
std::string courseFolder();

/// The system's C compiler, which knows how to link against the C library. Never ompc itself.
std::optional<std::string> findCc();
std::optional<std::string> findLld();

} // namespace ompc
