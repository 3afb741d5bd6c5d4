// Reads inputs, writes outputs safely, and starts other programs.
#include "driver/compile/Session.h"

#include "driver/system/Ending.h"
#include "driver/system/Installation.h"
#include "frontend/source/Limits.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

namespace ompc {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAndClose(llvm::raw_fd_ostream &out, llvm::StringRef bytes, bool closes) {
  out << bytes;
  closes ? out.close() : out.flush();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeInPlace(const std::string &path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAndClose(out, bytes, path != "-");
}

std::error_code writeAndRename(const std::string &path, llvm::StringRef bytes, unsigned mode) {
  llvm::SmallString<128> draft;
  int descriptor = -1;
  // The draft's name is made apart from the folder's, in which a '%' stands for itself.
  fs::createUniquePath(".ompc-%%%%%%%%%%%%", draft, /*MakeAbsolute=*/false);
  llvm::SmallString<128> draftPath = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(draftPath, draft);
  removeAtExit(draftPath.str().str());
  if (auto error = fs::openFileForWrite(draftPath, descriptor, fs::CD_CreateNew, fs::OF_None, mode))
    return error;
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  std::error_code error = writeAndClose(out, bytes, true);
  return error ? error : fs::rename(draftPath, path);
}

/// Renaming a file onto /dev/null, /dev/stdout or a pipe would replace it.
bool isStream(const std::string &path) {
  bool namesDescriptor =
      fs::is_symlink_file(path) && (path.starts_with("/dev/") || path.starts_with("/proc/"));
  return path == "-" || namesDescriptor || (fs::exists(path) && !fs::is_regular_file(path));
}

} // namespace

void Session::checkRead(const std::string &path, std::error_code error) const {
  if (error)
    throw diagnostics.error("cannot-read-input"_id, {}, "cannot read '{0}': {1}", path,
                            error.message());
}

std::unique_ptr<llvm::MemoryBuffer> Session::read(const std::string &path) const {
  auto contents = llvm::MemoryBuffer::getFile(path);
  checkRead(path, contents.getError());
  return std::move(*contents);
}

std::unique_ptr<llvm::MemoryBuffer> Session::readSource(const std::string &path) const {
  bool isStandardInput = path == "-";
  fs::file_t file = fs::getStdinHandle();
  if (!isStandardInput)
    checkRead(path, fs::openFileForRead(path, file));
  llvm::scope_exit close([&] {
    if (!isStandardInput)
      fs::closeFile(file);
  });

  std::string text;
  for (char chunk[1 << 16]; text.size() <= limits::FileSize;) {
    llvm::Expected<size_t> count = fs::readNativeFile(file, chunk);
    checkRead(path, errorToErrorCode(count.takeError()));
    if (*count == 0)
      return llvm::MemoryBuffer::getMemBufferCopy(text, isStandardInput ? "<stdin>" : path);
    text.append(chunk, *count);
  }
  throw diagnostics.error("source-size-limit"_id, {}, "'{0}' is larger than the limit of {1} MiB",
                          path, limits::FileSize >> 20);
}

void Session::protectInput(const std::string &path) {
  if (fs::file_status status; !fs::status(path, status) && fs::is_regular_file(status))
    inputs.insert(status.getUniqueID());
}

void Session::checkWritten(const std::string &path, std::error_code error) const {
  if (error)
    throw diagnostics.error("cannot-write-output"_id, {}, "cannot write '{0}': {1}", path,
                            error.message());
}

void Session::write(const std::string &path, llvm::StringRef bytes, Permission permission) const {
  if (fs::UniqueID file; !fs::getUniqueID(path, file) && inputs.contains(file))
    throw diagnostics.error("output-is-input"_id, {},
                            "'{0}' is an input, and the output would overwrite it", path);
  unsigned mode = permission == Permission::Executable ? 0777 : 0666;
  checkWritten(path,
               isStream(path) ? writeInPlace(path, bytes) : writeAndRename(path, bytes, mode));
}

std::string Session::temporary(const llvm::Twine &name) {
  if (temporaryFolder.empty()) {
    std::error_code error = fs::createUniqueDirectory("ompc", temporaryFolder);
    checkWritten(temporaryFolder.str().str(), error);
    removeAtExit(temporaryFolder.str().str());
  }
  std::string path = (temporaryFolder + "/" + name).str();
  removeAtExit(path);
  return path;
}

std::string Session::temporary(const llvm::Twine &name, llvm::StringRef bytes) {
  std::string path = temporary(name);
  checkWritten(path, writeInPlace(path, bytes));
  return path;
}

void Session::run(const Command &command, llvm::StringRef purpose) const {
  std::vector<llvm::StringRef> words(command.begin(), command.end());
  if (options.verbose) {
    for (llvm::StringRef word : words)
      llvm::sys::printArg(llvm::errs() << ' ', word, /*Quote=*/false);
    llvm::errs() << '\n';
  }
  std::string trouble;
  if (llvm::sys::ExecuteAndWait(words[0], words, std::nullopt, {}, 0, 0, &trouble) != 0)
    throw diagnostics.error("tool-failed"_id, {}, "cannot {0}: '{1}' failed{2}", purpose,
                            llvm::sys::path::filename(words[0]),
                            trouble.empty() ? "" : " (" + trouble + ")");
}

void Session::runCc(Command arguments, llvm::StringRef purpose) const {
  std::optional<std::string> cc = findCc();
  if (!cc)
    throw diagnostics.error("missing-tool"_id, {}, "cannot {0} without the system's 'cc'", purpose)
        .note({}, "install Debian's gcc");
  arguments.insert(arguments.begin(), *cc);
  run(arguments, purpose);
}

} // namespace ompc
