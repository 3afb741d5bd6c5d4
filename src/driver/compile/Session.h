// One run of ompc, as its stages see it: the options, files in and out, and other programs.
#pragma once

#include "driver/options/Options.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>

namespace ompc {

using Command = std::vector<std::string>;

/// Runs a piece of work, and says whether it ended without a reported error.
inline bool attempt(llvm::function_ref<void()> work) {
  try {
    work();
    return true;
  } catch (const Reported &) {
    return false;
  } catch (const Fatal &) {
    return false;
  }
}

/// Each method reports what goes wrong, and then throws Reported.
class Session {
public:
  enum class Permission { Data, Executable };

  Session(const Options &options, Diagnostics &diagnostics)
      : options(options), diagnostics(diagnostics) {}

  std::unique_ptr<llvm::MemoryBuffer> read(const std::string &path) const;
  /// "-" is standard input. Stops at the limit on a file's size, since a stream may never end.
  std::unique_ptr<llvm::MemoryBuffer> readSource(const std::string &path) const;
  void checkRead(const std::string &path, std::error_code error) const;

  /// Makes `write` refuse the file, under any of its names.
  void protectInput(const std::string &path);
  /// The file appears whole or not at all. "-" is standard output.
  void write(const std::string &path, llvm::StringRef bytes,
             Permission permission = Permission::Data) const;

  /// A path with this name in a private folder that goes when ompc ends. Tools copy the names of
  /// files into their output, so only the folder's name varies between runs.
  std::string temporary(const llvm::Twine &name);
  std::string temporary(const llvm::Twine &name, llvm::StringRef bytes);

  /// The first word is the program's path. The purpose completes "cannot ...".
  void run(const Command &command, llvm::StringRef purpose) const;
  void runCc(Command arguments, llvm::StringRef purpose) const;

  const Options &options;
  /// For what concerns the command as a whole. Each source file has diagnostics of its own.
  Diagnostics &diagnostics;

private:
  void checkWritten(const std::string &path, std::error_code error) const;

  std::set<llvm::sys::fs::UniqueID> inputs;
  llvm::SmallString<64> temporaryFolder;
};

} // namespace ompc
