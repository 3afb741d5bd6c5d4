// Each event is written with the closing brackets after it, and the next one overwrites them. So
// the file is complete JSON at every moment, and a program that crashes still leaves its timeline.
#include "trace/Timeline.h"

#include "support/Report.h"

#include <cstring>
#include <fcntl.h>
#include <locale>
#include <unistd.h>

namespace ompc::trace {
namespace {

constexpr std::string_view Closing = "\n]}\n";

/// The bytes in the text's first character, or 0 if that is not UTF-8, as a file's name may not be.
size_t characterLength(std::string_view text) {
  using Utf8 = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto *first = reinterpret_cast<const char8_t *>(text.data());
  std::mbstate_t state{};
  return std::use_facet<Utf8>(std::locale::classic()).length(state, first, first + text.size(), 1);
}

std::string jsonString(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const unsigned char first = text.front();
    const size_t length = characterLength(text);
    if (length == 0 || first < ' ' || first == '"' || first == '\\') {
      char escape[sizeof "\\u0000"];
      std::snprintf(escape, sizeof escape, "\\u%04x", first);
      json += escape;
    } else {
      json += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return json + '"';
}

std::string field(std::string_view key, uint64_t value) {
  return ',' + jsonString(key) + ':' + std::to_string(value);
}

/// In microseconds. A floating-point number would be written in the program's locale.
std::string timeField(std::string_view key, std::chrono::nanoseconds time) {
  return field(key, time.count() / 1000) + '.' +
         std::to_string(1000 + time.count() % 1000).substr(1);
}

std::string argumentsOf(const Step &step) {
  std::string json = R"({"source":)" + jsonString(step.where) + field("device", step.device);
  if (step.action == Action::Launch)
    json += field("teams", step.shape.teams) + field("threads", step.shape.threads);
  else
    json += R"(,"variable":)" + jsonString(step.subject) + field("bytes", step.bytes);
  if (step.references)
    json += field("references", *step.references);
  return json + '}';
}

} // namespace

Timeline::Timeline(std::string name)
    : path(std::move(name)),
      file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  const std::string opening = R"({"traceEvents":[{"name":"process_name","ph":"M","ts":0)" +
                              field("pid", getpid()) + field("tid", getpid()) +
                              R"(,"args":{"name":)" + jsonString(program_invocation_short_name) +
                              "}}";
  if (file < 0 || !append(opening))
    stop("ompc: error: " + complaint());
}

void Timeline::add(const Step &step) {
  if (hasFailed)
    return;
  const std::string action = nameOf(step.action);
  const std::string subject =
      step.action == Action::Launch ? step.where : std::string(step.subject);
  const Clock::time_point start = step.start.value_or(step.end);
  hasFailed = !append(",\n{\"name\":" + jsonString(action + ' ' + subject) + R"(,"cat":)" +
                      jsonString(action) + R"(,"ph":"X")" + timeField("ts", start - origin) +
                      timeField("dur", step.end - start) + field("pid", getpid()) +
                      field("tid", gettid()) + R"(,"args":)" + argumentsOf(step) + '}');
  if (hasFailed) {
    warn("ompc: warning: " + complaint() + "; it ends here");
    if (ftruncate(file, off_t(length + Closing.size())) == 0)
      append("");
  }
}

bool Timeline::append(const std::string &text) {
  const std::string whole = text + std::string(Closing);
  errno = ENOSPC; // a short write sets no error
  if (pwrite(file, whole.data(), whole.size(), off_t(length)) != ssize_t(whole.size()))
    return false;
  length += text.size();
  return true;
}

std::string Timeline::complaint() const {
  const std::string cause = std::strerror(errno);
  return "cannot write the timeline '" + path + "' that OMPC_TRACE names: " + cause;
}

} // namespace ompc::trace
