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

std::string counted(uint64_t count, std::string_view one, std::string_view many) {
  return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

/// The amount with one decimal in the largest unit that it fills. Each is 1000 times the last.
static std::string scaled(uint64_t amount, std::initializer_list<const char *> units) {
  const char *const *unit = units.begin();
  if (amount < 1000)
    return std::to_string(amount) + ' ' + *unit;
  for (++unit; amount >= 1000'000 && unit + 1 != units.end(); ++unit)
    amount /= 1000;
  const uint64_t tenths = (amount + 50) / 100;
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + ' ' + *unit;
}

std::string sizeText(uint64_t bytes) { return scaled(bytes, {"B", "kB", "MB", "GB", "TB"}); }

std::string timeText(Clock::duration time) {
  return scaled(std::chrono::round<std::chrono::microseconds>(time).count(), {"us", "ms", "s"});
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
