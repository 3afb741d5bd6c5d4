// Where ompc's own files are, and the programs and libraries that it was built to work with.
#pragma once

#include <llvm/ADT/Twine.h>

#include <optional>
#include <string>

namespace ompc {

extern const char *const Version;
/// The host runtime, among the resources.
constexpr const char *RuntimeLibrary = "libompc.so.1";
/// The folders of libomp and of ld.lld.
extern const char *const LlvmLibraryFolder;
extern const char *const LlvmToolFolder;

/// lib/ompc beside the executable's bin, in a build tree and in an installation alike.
const std::string &resourceFolder();
inline std::string resource(const llvm::Twine &name) {
  return (resourceFolder() + "/" + name).str();
}

/// The system's C compiler, which knows how to link against the C library. Never ompc itself.
std::optional<std::string> findCc();
std::optional<std::string> findLld();

} // namespace ompc
