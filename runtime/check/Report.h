// Prints findings as a compiler prints diagnostics, each place once.
#pragma once

#include "abi/Check.h"
#include "abi/Kernel.h"
#include "support/Report.h"

#include <string>
#include <string_view>
#include <tuple>

namespace ompc::check {

enum class Bug {
  Unmapped,
  OutOfBounds,
  Uninitialized,
  Stale,
  Race,
  Barrier,
  Leak,
  Arithmetic,
  Nan
};

/// "offload-race"
std::string nameOf(Bug bug);

/// What OMPC_CHECK says.
struct Settings {
  std::string sarifFile;
  int status = 1;
  bool findsNan = false;
};
const Settings &settings();

struct Location {
  Location(const abi::Site &site);
  Location(const abi::Ident *directive);
  /// From a list item's name string.
  static Location ofItem(const char *item);

  auto operator<=>(const Location &other) const {
    return std::tie(file, line, column) <=> std::tie(other.file, other.line, other.column);
  }

  std::string_view file, text;
  uint64_t line = 0, column = 0, length = 1;

private:
  Location(std::string_view file, uint64_t line, uint64_t column, uint64_t length);
};

/// Keeps the text of a directive's line, of which the stubs' places know nothing.
void rememberLine(const abi::SourcePlace &line);

/// Says whether this is the first bug of its kind there, and takes it as reported.
bool isFirst(Bug bug, const Location &location);
/// The same, and quick when it is not.
bool isFirst(Bug bug, abi::Site &site);
/// The same, unless another access has suffered from the same cause. Two addresses and a name stand
/// for that.
bool isFirst(Bug bug, abi::Site &site, const void *first, const void *second,
             std::string_view name = "");

struct Message {
  Location location;
  std::string text;
};

struct Finding {
  Bug bug;
  Message message;
  std::vector<Message> notes;
  std::string advice;
};

std::string asSarif(const std::vector<Finding> &findings);
/// Writes all so far to the file that OMPC_CHECK names, if it names one.
void writeFindings();

/// Printed when it ends. The caller needs the lock.
class Report {
public:
  Report(Bug bug, const Location &location, const std::string &message);
  Report(const Report &) = delete;
  ~Report();

  void note(const Location &location, const std::string &message);
  /// What would mend it.
  void advise(const std::string &message);

private:
  Finding finding;
};

/// Ends a run that cannot go on.
[[noreturn]] void giveUp();
/// If there were errors, ends the program with a failure.
void conclude();

} // namespace ompc::check
