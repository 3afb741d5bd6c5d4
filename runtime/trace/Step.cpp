// Puts steps, sizes and times into words.
#include "trace/Step.h"

#include "support/Report.h"

#include <iomanip>
#include <sstream>

namespace ompc::trace {

const char *nameOf(Action action) {
  constexpr const char *Names[] = {"allocate",    "reuse",  "release", "free",  "to device",
                                   "from device", "across", "attach",  "launch"};
  return Names[int(action)];
}

std::string lineOf(const abi::Ident *ident) {
  const Place place(ident);
  return std::string(place.file) + ':' + std::to_string(place.line);
}

std::string timeText(Clock::duration time) {
  const auto microseconds = std::chrono::round<std::chrono::microseconds>(time).count();
  return microseconds < 1000 ? std::to_string(microseconds) + " us"
                             : ompc::timeText(microseconds / 1e6);
}

std::string describe(const Step &step) {
  std::ostringstream line;
  line << "[ompc] " << step.where << "  " << std::left << std::setw(12) << nameOf(step.action)
       << std::setw(14) << step.subject << std::right;
  if (step.action == Action::Launch)
    line << "  " << counted(step.shape.teams, "team", "teams") << " x "
         << counted(step.shape.threads, "thread", "threads");
  else
    line << std::setw(10) << step.bytes << " bytes";
  if (step.references)
    line << "  count " << *step.references;
  if (step.device != 0)
    line << "  device " << step.device;
  if (step.start)
    line << "  " << timeText(step.end - *step.start);
  return line.str();
}

} // namespace ompc::trace
