// The search path, in GCC's order.
#include "frontend/preprocess/directives/HeaderSearch.h"

#include "frontend/preprocess/macros/Substitution.h"
#include "frontend/preprocess/tokens/Characters.h"

#include <llvm/Support/Path.h>

namespace ompc {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::ArrayRef, llvm::StringRef;
using enum TokenKind;

HeaderRequest readHeaderName(ArrayRef<Token> &line, Diagnostics &diagnostics) {
  const Token &first = line.front();
  // From a macro, <sys/time.h> arrives in pieces.
  size_t last = 0;
  while (first.is(Less) && !line[last].is(Greater) && !line[last].is(EndOfLine))
    ++last;
  bool isWellFormed = first.is(HeaderName) || (first.is(String) && first.text.starts_with('"')) ||
                      (last > 0 && line[last].is(Greater));
  std::string spelt = spell(line.take_front(last + 1));
  if (!isWellFormed || spelt.size() == 2) {
    if (first.is(Stray) && !first.text.starts_with('<'))
      reportStray(first, diagnostics);
    throw diagnostics.error("malformed-header-name"_id, first.range,
                            "expected the name of a header, as <name.h> or \"name.h\"");
  }
  SourceRange range = first.range.through(line[last].range);
  line = line.drop_front(last + 1);
  return {spelt.substr(1, spelt.size() - 2), range, spelt.front() == '<'};
}

HeaderSearch::HeaderSearch(const PreprocessorOptions &options) {
  for (const std::string &folder : options.quoteFolders)
    folders.push_back({folder, false});
  firstAngled = folders.size();

  std::vector<std::string> system = options.systemFolders;
  if (!options.ompcFolder.empty())
    system.push_back(options.ompcFolder);
  llvm::append_range(system, options.standardFolders);
  // -I/usr/include must not put the C library's headers before the ones that wrap them.
  for (const std::string &folder : options.includeFolders)
    if (llvm::none_of(system, [&](StringRef other) { return fs::equivalent(folder, other); }))
      folders.push_back({folder, false});
  for (const std::string &folder : system)
    folders.push_back({folder, true});
}

std::optional<FoundFile> HeaderSearch::findIn(const Folder &folder, StringRef name,
                                              size_t nextFolder) {
  llvm::SmallString<128> candidate(folder.path);
  path::append(candidate, name);
  auto [entry, isNew] = statuses.try_emplace(candidate);
  fs::file_status &status = entry->second;
  if (isNew && fs::status(candidate, status))
    return std::nullopt;
  // A pipe or a device might never end.
  if (!fs::is_regular_file(status))
    return std::nullopt;
  return FoundFile{std::string(candidate), status.getUniqueID(), status.getSize(), folder.isSystem,
                   nextFolder};
}

std::optional<FoundFile> HeaderSearch::find(const HeaderRequest &request,
                                            const FoundFile &includer) {
  if (path::is_absolute(request.name))
    return findIn({"", false}, request.name, 0);
  if (!request.isAngled && !request.isNext) {
    Folder beside{path::parent_path(includer.path).str(), includer.isSystemHeader};
    if (std::optional<FoundFile> found = findIn(beside, request.name, 0))
      return found;
  }
  size_t first = std::max(request.isAngled ? firstAngled : 0, //
                          request.isNext ? includer.nextFolder : 0);
  for (size_t index = first; index < folders.size(); ++index)
    if (std::optional<FoundFile> found = findIn(folders[index], request.name, index + 1))
      return found;
  return std::nullopt;
}

std::string HeaderSearch::advice(const HeaderRequest &request, const FoundFile &includer) {
  StringRef name = request.name;
  if (request.isAngled && find({request.name}, includer))
    return llvm::formatv("; write \"{0}\" for a header beside this file", name);
  if (llvm::is_contained({"iostream", "vector", "string", "cstdio", "cstdlib", "cmath"}, name))
    return "; that is a C++ header, and ompc compiles C";
  if (name.contains('\\'))
    return "; folders are separated by '/'";

  std::vector<Folder> searched = folders;
  searched.push_back({path::parent_path(includer.path).str()});
  StringRef subfolder = name.drop_back(path::filename(name).size());
  std::vector<std::string> names;
  for (const Folder &folder : searched) {
    std::error_code error;
    fs::directory_iterator entry((folder.path.empty() ? "." : folder.path) + "/" + subfolder,
                                 error);
    for (; !error && entry != fs::directory_iterator(); entry.increment(error))
      if (path::extension(entry->path()) == ".h")
        names.push_back((subfolder + path::filename(entry->path())).str());
  }
  return didYouMean(name, std::vector<StringRef>(names.begin(), names.end()));
}

} // namespace ompc
