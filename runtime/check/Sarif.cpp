// The findings in the Static Analysis Results Interchange Format, version 2.1.0.
#include "check/Report.h"

#include "support/Json.h"

namespace ompc::check {
namespace {

std::string uriOf(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const unsigned char c : path) {
    char escaped[4];
    std::snprintf(escaped, sizeof escaped,
                  (c < 128 && std::isalnum(c)) || std::strchr("/._-~", c) ? "%c" : "%%%02X", c);
    uri += escaped;
  }
  return uri;
}

Json locationOf(const Location &place) {
  // ompc's columns count bytes.
  const auto column = [&](uint64_t bytes) {
    return bytes - std::ranges::count_if(place.text.substr(0, bytes - 1),
                                         [](char c) { return (c & 0xC0) == 0x80; });
  };
  Json physical = {{"artifactLocation", {{"uri", uriOf(place.file)}}}};
  if (place.line && place.column)
    physical["region"] = {{"startLine", place.line},
                          {"startColumn", column(place.column)},
                          {"endColumn", column(place.column + place.length)}};
  return {{"physicalLocation", physical}};
}

/// In a message, single braces would make a placeholder.
Json messageOf(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '{' || c == '}' ? std::string(2, c) : std::string(1, c);
  return {{"text", escaped}};
}

} // namespace

std::string asSarif(const std::vector<Finding> &findings) {
  Json rules = Json::array(), results = Json::array();
  for (unsigned bug = 0; bug <= unsigned(Bug::Nan); ++bug)
    rules.push_back({{"id", nameOf(Bug(bug))}});
  for (const auto &[bug, message, notes, advice] : findings) {
    Json related = Json::array();
    for (const Message &note : notes) {
      related.push_back(locationOf(note.location));
      related.back().update({{"id", related.size()}, {"message", messageOf(note.text)}});
    }
    results.push_back({{"ruleId", nameOf(bug)},
                       {"ruleIndex", bug},
                       {"level", bug == Bug::Leak ? "warning" : "error"},
                       {"message", messageOf(message.text + (advice.empty() ? "" : '\n' + advice))},
                       {"locations", Json::array({locationOf(message.location)})},
                       {"relatedLocations", related}});
  }
  const Json run = {{"tool", {{"driver", {{"name", "ompc"}, {"rules", rules}}}}},
                    {"columnKind", "unicodeCodePoints"},
                    {"results", results}};
  return textOf({{"version", "2.1.0"}, {"runs", Json::array({run})}}, 1) + '\n';
}

} // namespace ompc::check
