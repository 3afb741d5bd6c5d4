// Keeps the tables that each file hands over when it is loaded.
#include "profile/Sources.h"

#include <mutex>
#include <ranges>
#include <span>

namespace ompc::profile {
namespace {

struct Sources {
  std::mutex mutex;
  std::map<std::string, std::vector<std::string_view>, std::less<>> files;
  std::map<Where, const abi::ProfileSite *> sites;
};

Sources &sources() {
  static Sources &all = *new Sources;
  return all;
}

} // namespace

std::string_view fileNamed(const std::string &path) {
  const std::lock_guard lock(sources().mutex);
  // The back end puts the compiler's folder before a relative name.
  std::string_view best;
  for (const auto &[name, lines] : sources().files)
    if (!lines.empty() && name.size() > best.size() && ('/' + path).ends_with('/' + name))
      best = name;
  return best.empty() ? sources().files.try_emplace(path).first->first : best;
}

const std::vector<std::string_view> &linesOf(std::string_view file) {
  const std::lock_guard lock(sources().mutex);
  return sources().files[std::string(file)];
}

const abi::ProfileSite *siteAt(Where where) {
  const std::lock_guard lock(sources().mutex);
  const abi::ProfileSite *nearest = nullptr;
  for (auto entry = sources().sites.lower_bound({where.file, where.line});
       entry != sources().sites.end() && entry->first < Where{where.file, where.line + 1}; ++entry)
    if (!nearest || entry->first.column <= where.column)
      nearest = entry->second;
  return nearest;
}

extern "C" void __ompc_profile_file(const abi::ProfileSite *sites, uint64_t siteCount,
                                    const abi::ProfileSource *files, uint64_t fileCount) {
  const std::lock_guard lock(sources().mutex);
  for (const abi::ProfileSite &site : std::span(sites, siteCount))
    sources().sites[{site.file, unsigned(site.line), unsigned(site.column)}] = &site;
  for (const auto &[name, text] : std::span(files, fileCount)) {
    std::vector<std::string_view> &lines = sources().files[name] = {};
    for (const auto part : std::views::split(std::string_view(text), '\n')) {
      const std::string_view line(part.begin(), part.end());
      lines.push_back(line.substr(0, line.size() - line.ends_with('\r')));
    }
  }
}

} // namespace ompc::profile
