// Finds the file that an #include names (C11 6.10.2).
#pragma once

#include "frontend/preprocess/PreprocessorOptions.h"
#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/Support/FileSystem.h>

namespace ompc {

struct HeaderRequest {
  std::string name;
  SourceRange range;
  bool isAngled = false;
  /// #include_next: search only the folders after the one that the current file was found in.
  bool isNext = false;
};

/// Takes `"name"` or `<name>` from the front of a line, or throws Reported.
HeaderRequest readHeaderName(llvm::ArrayRef<Token> &line, Diagnostics &diagnostics);

struct FoundFile {
  std::string path;
  /// The same for every path to one file.
  llvm::sys::fs::UniqueID identity{};
  uint64_t size = 0;
  bool isSystemHeader = false;
  /// Where an #include_next in this file starts.
  size_t nextFolder = 0;
};

class HeaderSearch {
public:
  explicit HeaderSearch(const PreprocessorOptions &options);

  std::optional<FoundFile> find(const HeaderRequest &request, const FoundFile &includer);
  /// For the end of the message about a header that was not found.
  std::string advice(const HeaderRequest &request, const FoundFile &includer);

private:
  struct Folder {
    std::string path;
    bool isSystem;
  };

  std::optional<FoundFile> findIn(const Folder &folder, llvm::StringRef name, size_t nextFolder);

  /// Those before `firstAngled` are only for `#include "name"`.
  std::vector<Folder> folders;
  size_t firstAngled = 0;
  /// The same few headers are asked for again and again.
  llvm::StringMap<llvm::sys::fs::file_status> statuses;
};

} // namespace ompc
