// The report that a profiled program prints at its end.
#include "profile/Profile.h"

#include "profile/Sources.h"
#include "support/Format.h"
#include "support/Report.h"

namespace ompc::profile {
namespace {

std::string_view textAt(Where where) {
  const std::vector<std::string_view> &lines = linesOf(where.file);
  return where.line - 1 < lines.size() ? lines[where.line - 1] : "";
}

std::string costliestLines(const KernelProfile &kernel, const Model &model) {
  constexpr size_t MostLines = 3, Width = 72;
  std::multimap<double, Where, std::greater<>> ranked;
  double total = 0;
  for (const auto &[where, tally] : kernel.lines())
    total += ranked.emplace(weightOf(tally, model), where)->first;
  std::string text;
  for (size_t shown = 0; const auto &[weight, where] : ranked) {
    if (shown++ == MostLines || weight < total / 20)
      break;
    std::string_view code = textAt(where);
    code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
    const std::string share = percent(weight / total);
    text += format("  {}{}  {}:{}  {}{}\n", std::string(4 - share.size(), ' '), share, where.file,
                   where.line, code.substr(0, Width), code.size() > Width ? "..." : "");
  }
  return text;
}

std::string describe(const KernelProfile &kernel, const Model &model) {
  const Shape &shape = kernel.shape;
  return format("\n{}:{}: kernel in '{}': {}{} of {} x {}\n", kernel.where.file, kernel.where.line,
                kernel.function, counted(kernel.launches, "launch", "launches"),
                kernel.measured < kernel.launches ? format(" ({} measured)", kernel.measured) : "",
                counted(shape.teams, "team", "teams"),
                counted(shape.threads, "thread", "threads")) +
         format("  {}{} registers, {} of shared memory, occupancy {}\n",
                shape.registersAreEstimated ? "an estimated " : "", shape.registers,
                sizeText(shape.sharedBytes), percent(shape.occupancy(model))) +
         format("  estimated time {}, limited by {}\n", timeText(kernel.seconds()),
                kernel.total.limit) +
         costliestLines(kernel, model);
}

} // namespace

std::string asText(const Profile &profile) {
  std::string text =
      format("ompc: profile on a simulated {}; the counts are exact, and the times are estimates\n",
             profile.model.title);
  if (profile.ranked().empty())
    return text + "No kernel was measured.";
  for (const KernelProfile *kernel : profile.ranked())
    text += describe(*kernel, profile.model);
  uint64_t bytes = 0;
  for (const auto &[key, transfer] : profile.transfers)
    bytes += transfer.bytes;
  const auto part = [&](double seconds) {
    return format("{} ({})", timeText(seconds), percent(seconds / profile.seconds()));
  };
  text += format("\nkernels {}, launches {}, copies of {} at {}/s {}\n\n",
                 part(profile.kernelSeconds()), part(profile.launchSeconds()), sizeText(bytes),
                 sizeText(profile.model.linkBandwidth), part(profile.copySeconds()));
  const std::vector<Finding> findings = findingsOf(profile);
  for (const auto &[name, where, variable, message, remedy, seconds] : findings) {
    const abi::ProfileSite *site = siteAt(where);
    text += format("{}:{}:{}: warning: {} [{}]\n{}note: {}\n", where.file, where.line, where.column,
                   message, name,
                   excerpt(textAt(where), where.line, where.column,
                           site && site->column == where.column ? site->length : 1),
                   remedy);
  }
  return text + "ompc: the profiler has " +
         (findings.empty() ? "no findings" : counted(findings.size(), "finding", "findings"));
}

} // namespace ompc::profile
