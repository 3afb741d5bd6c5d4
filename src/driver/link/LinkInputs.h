// Finds the device code among the files of a link line.
#pragma once

#include "driver/compile/DeviceCode.h"
#include "driver/compile/Session.h"

#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>

namespace ompc {

/// Objects always take part in a link. A member of an archive does only if it is needed, so its
/// device code is taken when the host's linker will take the member, or a device needs a symbol.
class LinkInputs {
public:
  /// Opens what the words name, in the linker's way. Sources are left for `archiveCode`.
  LinkInputs(Session &session, llvm::ArrayRef<Input> inputs);

  std::vector<DeviceCode> objectCode() const;

  bool archivesHaveDeviceCode() const;
  /// Says which object the source at this place among the inputs has become.
  void setCompiledObject(size_t place, const std::string &path);
  /// `otherCode` is all device code from outside the archives.
  std::vector<DeviceCode> archiveCode(llvm::ArrayRef<DeviceCode> otherCode) const;

  /// An object or a shared library, or a member of an archive.
  struct Unit {
    const llvm::object::ObjectFile *object;
    std::vector<DeviceCode> code;
  };

private:
  struct File {
    std::vector<Unit> units;
    bool isArchive = false;
    bool isTakenWhole = true;
  };

  void readLinkerWord(llvm::StringRef word, File &file);
  std::optional<std::string> findLibrary(llvm::StringRef name) const;
  File open(const std::string &path);
  void addUnit(File &file, llvm::MemoryBufferRef bytes, const std::string &origin);

  Session &session;
  /// One for each input.
  std::vector<File> files;
  std::vector<std::string> libraryFolders, requiredSymbols = {"main"};
  bool wholeArchives = false, prefersShared;
  /// The option whose value the next word is, if it is one that matters here.
  std::string pendingOption;

  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers;
  std::vector<std::unique_ptr<llvm::object::Binary>> binaries;
};

} // namespace ompc
