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
  unsigned errors = 0;
};

constexpr const char *Names[] = {"unmapped", "out-of-bounds", "uninitialized", "stale",
                                 "race",     "barrier",       "leak"};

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

Report::Report(Bug bug, const Location &location, const std::string &message) : location(location) {
  const bool isError = bug != Bug::Leak;
  the<Log>().errors += isError;
  add(location,
      (isError ? "error: " : "warning: ") + message + " [offload-" + Names[unsigned(bug)] + ']');
}

Report::~Report() { std::fputs(text.c_str(), stderr); }

void Report::add(const Location &place, const std::string &message) {
  text +=
      prefix(place) + message + '\n' + excerpt(place.text, place.line, place.column, place.length);
}

void Report::note(const Location &place, const std::string &message) {
  add(place, "note: " + message);
}

void Report::advise(const std::string &message) {
  text += prefix(location) + "note: " + message + '\n';
}

void giveUp() { stop(summary() + ", and the program cannot go on"); }

void conclude() {
  if (the<Log>().errors == 0)
    return;
  std::fflush(nullptr);
  stop(summary());
}

} // namespace ompc::check
