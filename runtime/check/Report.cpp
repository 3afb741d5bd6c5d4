// Lays reports out, and counts them.
#include "check/Report.h"

#include "check/Lock.h"
#include "support/Report.h"

#include <cstdio>
#include <map>
#include <set>

namespace ompc::check {
namespace {

struct Log {
  std::map<std::pair<std::string_view, uint64_t>, std::string_view> lines;
  std::set<std::pair<Bug, Location>> reported;
  std::set<std::tuple<Bug, const void *, const void *, std::string>> causes;
  std::vector<Finding> findings;
  unsigned errors = 0;
};

std::string prefix(const Location &location) {
  return std::string(location.file) + ':' + std::to_string(location.line) + ':' +
         std::to_string(location.column) + ": ";
}

std::string summary() {
  const unsigned errors = the<Log>().errors;
  return "ompc: the offload checker found " + std::to_string(errors) +
         (errors == 1 ? " error" : " errors");
}

} // namespace

Location::Location(const abi::Site &site)
    : file(site.place.file), text(site.place.lineText), line(site.place.line),
      column(site.place.column), length(site.place.length) {}

Location::Location(std::string_view file, uint64_t line, uint64_t column, uint64_t length)
    : file(file), line(line), column(column), length(length) {
  if (const auto known = the<Log>().lines.find({file, line}); known != the<Log>().lines.end())
    text = known->second;
}

Location::Location(const abi::Ident *directive)
    : Location(Place(directive).file, Place(directive).line, Place(directive).column, 1) {}

Location Location::ofItem(const char *item) {
  const Place place = Place::ofEntry(item);
  return {place.file, place.line, place.column, place.name.size()};
}

void rememberLine(const abi::SourcePlace &line) {
  the<Log>().lines[{line.file, line.line}] = line.lineText;
}

bool isFirst(Bug bug, const Location &location) {
  return the<Log>().reported.emplace(bug, location).second;
}

bool isFirst(Bug bug, abi::Site &site) {
  const uint64_t bit = 1 << unsigned(bug);
  if (site.memo.reported & bit)
    return false;
  site.memo.reported |= bit;
  return isFirst(bug, Location(site));
}

bool isFirst(Bug bug, abi::Site &site, const void *first, const void *second,
             std::string_view name) {
  return isFirst(bug, site) && the<Log>().causes.emplace(bug, first, second, name).second;
}

std::string nameOf(Bug bug) {
  constexpr const char *Names[] = {"unmapped", "out-of-bounds", "uninitialized", "stale", "race",
                                   "barrier",  "leak",          "arithmetic",    "nan"};
  return "offload-" + std::string(Names[unsigned(bug)]);
}

const Settings &settings() {
  static const Settings &chosen = *[] {
    auto *settings = new Settings;
    for (const std::string &word : wordsOf("OMPC_CHECK")) {
      if (const auto status = numberIn(word, "status="); status && *status <= 255)
        settings->status = int(*status);
      else if (word.starts_with("report=") && word.ends_with(".sarif"))
        settings->sarifFile = word.substr(word.find('=') + 1);
      else if (word == "nan")
        settings->findsNan = true;
      else
        stop("ompc: error: OMPC_CHECK has the word '" + word +
             "'\nnote: give it report=FILE.sarif, status=NUMBER or nan, with commas between them");
    }
    return settings;
  }();
  return chosen;
}

void writeFindings() {
  if (!settings().sarifFile.empty())
    writeReport(settings().sarifFile, asSarif(the<Log>().findings));
}

Report::Report(Bug bug, const Location &location, const std::string &message)
    : finding{bug, {location, message}} {}

Report::~Report() {
  const auto lines = [](const Location &place, const std::string &message) {
    return prefix(place) + message + '\n' +
           excerpt(place.text, place.line, place.column, place.length);
  };
  const bool isError = finding.bug != Bug::Leak;
  std::string text =
      lines(finding.message.location, (isError ? "error: " : "warning: ") + finding.message.text +
                                          " [" + nameOf(finding.bug) + ']');
  for (const auto &[place, message] : finding.notes)
    text += lines(place, "note: " + message);
  if (!finding.advice.empty())
    text += prefix(finding.message.location) + "note: " + finding.advice + '\n';
  std::fputs(text.c_str(), stderr);
  the<Log>().errors += isError;
  the<Log>().findings.push_back(std::move(finding));
  writeFindings();
}

void Report::note(const Location &place, const std::string &message) {
  finding.notes.push_back({place, message});
}

void Report::advise(const std::string &message) {
  finding.advice += (finding.advice.empty() ? "" : "; ") + message;
}

void giveUp() { stop(summary() + ", and the program cannot go on", settings().status); }

void conclude() {
  if (the<Log>().errors == 0)
    return;
  std::fflush(nullptr);
  stop(summary(), settings().status);
}

} // namespace ompc::check
