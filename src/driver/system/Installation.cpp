// Finds ompc's files from the place of its executable, so that an installation can be moved.
#include "driver/system/Installation.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace ompc {

namespace fs = llvm::sys::fs;

const char *const Version = OMPC_VERSION;
const char *const LibompName = OMPC_LIBOMP_NAME;
const char *const LlvmToolFolder = OMPC_LLVM_TOOL_FOLDER;

static std::string executable() { return fs::getMainExecutable("ompc", nullptr); }

const std::string &resourceFolder() {
  using llvm::sys::path::parent_path;
  static const std::string folder = parent_path(parent_path(executable())).str() + "/lib/ompc";
  return folder;
}

std::string libompFolder() {
  return *OMPC_LLVM_LIBRARY_FOLDER ? OMPC_LLVM_LIBRARY_FOLDER : resourceFolder();
}

std::string courseFolder() {
  using llvm::sys::path::parent_path;
  return parent_path(parent_path(resourceFolder())).str() + "/share/ompc";
}

std::optional<std::string> findCc() {
  std::string folders = llvm::sys::Process::GetEnv("PATH").value_or("") + ":/usr/bin";
  for (const char *name : {"/cc", "/gcc"})
    for (llvm::StringRef folder : llvm::split(folders, ':')) {
      std::string path = folder.str() + name;
      if (fs::can_execute(path) && !fs::equivalent(path, executable()))
        return path;
    }
  return std::nullopt;
}

std::optional<std::string> findLld() {
  std::string path = (*LlvmToolFolder ? LlvmToolFolder : resourceFolder()) + "/ld.lld";
  return fs::can_execute(path) ? std::optional(path) : std::nullopt;
}

} // namespace ompc
