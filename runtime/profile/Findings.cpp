// A cause of slowness is a finding if mending it would save a fifth of its kernel's time. It is
// told at the places that are most to blame, with a remedy that follows from what the source says
// there.
#include "profile/Profile.h"

#include "profile/Sources.h"
#include "support/Format.h"
#include "support/Report.h"

namespace ompc::profile {
namespace {

using abi::ProfileSite, abi::Spread;

constexpr const char *Names[] = {"uncoalesced",  "bank-conflict", "atomic-contention",
                                 "local-memory", "idle-lanes",    "few-teams",
                                 "low-occupancy"};
constexpr double WorthMending = 0.2, WorthTelling = 0.01;
constexpr size_t MostPlaces = 4;
/// For code that was built without --profile.
constexpr ProfileSite NoSite{.name = "", .counter = "", .other = ""};

std::string nameOf(const ProfileSite &site) {
  return *site.name && !site.isDirective ? quoted(site.name) : "memory";
}

/// "neighbouring threads differ in 'x', which steps by 4096 bytes; ", if the steps are all alike.
std::string stepOf(const Sample &sample, const ProfileSite &site) {
  const auto step = int64_t(sample.addresses[1] - sample.addresses[0]);
  if (!*site.counter || (sample.lanes & 7) != 7 ||
      int64_t(sample.addresses[2] - sample.addresses[1]) != step || site.spread == Spread::Schedule)
    return "";
  return format("neighbouring threads differ in '{}', which steps by {}; ", site.counter,
                counted(std::abs(step), "byte", "bytes"));
}

std::string remedyForSectors(const ProfileSite &site) {
  switch (site.spread) {
  case Spread::Schedule:
    return "the schedule gives each thread a run of iterations; use 'schedule(static, 1)', or none";
  case Spread::Member:
    return format("keep '{}' in an array of its own, apart from the struct's other members",
                  site.other);
  case Spread::Swap:
    return format("swap the loops over '{}' and '{}'", site.other, site.counter);
  case Spread::Tile:
    return format(
        "another access needs this order, so let 'teams distribute' deal out tiles of 32 by 32, "
        "and pass each through an array of the team's, with one 'parallel for' along '{}' and one "
        "along '{}'",
        site.counter, site.other);
  case Spread::InnerLoop:
    return format("put 'teams distribute' on the loop over '{}', and 'parallel for' on the loop "
                  "over '{}', with a 'reduction' if it sums",
                  site.counter, site.other);
  default:
    return "lay the data out, or sort the work, so that neighbouring iterations touch neighbouring "
           "elements";
  }
}

std::string remedyForIdleLanes(const KernelProfile &kernel, const ProfileSite &site) {
  const std::string_view directive = site.isDirective ? site.name : "";
  if (directive.empty())
    return "a warp runs every way that any of its lanes takes; order the iterations so that 32 "
           "neighbours go the same way and loop as often, or give each case a loop of its own";
  if (directive == "critical" || directive == "atomic" || directive == "ordered")
    return "the lanes take turns here; use a 'reduction' clause";
  if (kernel.traits & abi::NeverParallel)
    return "add 'parallel for' to the directive, or put it on an inner loop";
  if (kernel.shape.threads < warpSize)
    return "ask for a multiple of 32 threads, or for no number";
  return "the team's loop is too short for its threads; put 'parallel for' on the outer loop, "
         "beside 'teams distribute'";
}

/// Words a cause of accesses or branches at one place.
void describe(Finding &finding, Cause cause, const KernelProfile &kernel, const Tally &tally) {
  const ProfileSite &site = siteAt(finding.where) ? *siteAt(finding.where) : NoSite;
  const auto worse = [&](Route load, Route store) {
    const auto excess = [&](Route route) {
      return tally.traffic[route].passes - tally.traffic[route].ideal;
    };
    const Route route = excess(load) >= excess(store) ? load : store;
    const Traffic &traffic = tally.traffic[route];
    const auto each = [&](uint64_t total) {
      return (total + traffic.requests / 2) / traffic.requests;
    };
    finding.remedy = stepOf(traffic.worst, site);
    return std::tuple(route == load ? "load from" : "store to", each(traffic.passes),
                      each(traffic.ideal));
  };
  if (cause != IdleLanes && !site.isDirective)
    finding.variable = site.name;
  if (cause == Uncoalesced) {
    const auto [deed, sectors, ideal] = worse(GlobalLoad, GlobalStore);
    finding.message = format("a warp's {} {} touches {} sectors where {} would do", deed,
                             nameOf(site), sectors, ideal);
    finding.remedy += remedyForSectors(site);
  } else if (cause == BankConflict) {
    const auto [deed, passes, ideal] = worse(SharedLoad, SharedStore);
    finding.message = format(
        "a warp's {} {} takes {} passes through the banks of shared memory where {} would do", deed,
        nameOf(site), passes, ideal);
    finding.remedy += site.rowLength && site.rowLength % 2 == 0
                          ? format("give each row of {} {} elements in place of {}, so that a "
                                   "column lies in all banks",
                                   nameOf(site), site.rowLength + 1, site.rowLength)
                          : "let neighbouring threads use neighbouring elements";
  } else if (cause == AtomicContention) {
    finding.message =
        format("{} of {} wait for each other",
               counted(blame(tally, cause), "atomic update", "atomic updates"), nameOf(site));
    finding.remedy =
        format("drop the atomic, and add a clause such as 'reduction(+: {}{})' to the directive",
               site.name, site.isElement ? "[0:length]" : "");
  } else if (cause == LocalMemory) {
    finding.message = format("each thread keeps {} on its stack, and not in registers",
                             finding.variable.empty() ? "some variables" : nameOf(site));
    finding.remedy = site.isElement
                         ? "registers cannot be indexed; compute each value where it is used, or "
                           "index only with constants, in loops under 'unroll full'"
                         : "build with -O2, and do not hand a local's address to a function that "
                           "cannot be inlined";
  } else {
    uint64_t slots = 0;
    for (const auto &[where, each] : kernel.counts.places)
      slots += each.slots;
    finding.message = format("this leaves {} of the kernel's lanes idle",
                             percent(double(tally.idleLanes) / (slots * warpSize)));
    finding.remedy = remedyForIdleLanes(kernel, site);
  }
}

void describeShape(Finding &finding, Cause cause, const KernelProfile &kernel, const Model &model) {
  const Shape &shape = kernel.shape;
  if (cause == FewTeams) {
    finding.message =
        format("the launch has {}, and the {} has room for {} on its {} multiprocessors",
               counted(shape.teams, "team", "teams"), model.title,
               shape.residentTeams * model.multiprocessors, model.multiprocessors);
    finding.remedy = !(kernel.traits & abi::HasTeams) ? "add 'teams distribute' to the directive"
                     : kernel.hasNumTeams
                         ? "drop 'num_teams', or ask for more"
                         : "the loop has too few iterations; take in the next loop with "
                           "'collapse(2)', or give the teams this loop and the threads the next";
    return;
  }
  finding.message =
      format("only {} of a multiprocessor's warps can be resident, too few to hide their waits",
             percent(shape.occupancy(model)));
  finding.remedy =
      shape.residentTeams == model.blocks
          ? format("a multiprocessor holds only {} teams; give each 128 threads or more",
                   model.blocks)
      : shape.residentTeams < model.residentBlocks(shape.threads, shape.registers, 0)
          ? format("each team takes {} of shared memory; make its arrays smaller, or give it more "
                   "threads with 'thread_limit'",
                   sizeText(shape.sharedBytes))
          : format(
                "each thread takes {} registers; split the kernel, or keep fewer values at a time",
                shape.registers);
}

void findInKernel(const Profile &profile, const KernelProfile &kernel,
                  std::vector<Finding> &findings) {
  const double latency = kernel.launches * profile.model.launchSeconds;
  for (unsigned number = 0; number < CauseCount; ++number) {
    const auto cause = Cause(number);
    const double saved = kernel.total.savings[cause] * kernel.scale();
    // A kernel that is shorter than its launch gains nothing from a larger part of the machine.
    if (saved < WorthMending * kernel.seconds() || saved < WorthTelling * profile.kernelSeconds() ||
        (cause >= IdleLanes && saved < latency))
      continue;
    if (cause >= FewTeams) {
      describeShape(findings.emplace_back(Names[cause], kernel.where, "", "", "", saved), cause,
                    kernel, profile.model);
      continue;
    }
    // A variable's accesses on one line have one cause.
    std::map<std::pair<Where, std::string_view>, std::pair<Where, Tally>> places;
    double all = 0;
    for (const auto &[where, tally] : kernel.counts.places) {
      if (!blame(tally, cause))
        continue;
      const ProfileSite *site = cause == IdleLanes ? nullptr : siteAt(where);
      Tally &sum =
          places.try_emplace({{where.file, where.line}, site ? site->name : ""}, where, Tally())
              .first->second.second;
      sum.add(tally);
      all += blame(tally, cause);
    }
    std::multimap<double, const std::pair<Where, Tally> *, std::greater<>> ranked;
    for (const auto &[key, place] : places)
      ranked.emplace(blame(place.second, cause), &place);
    for (size_t told = 0; const auto &[blamed, place] : ranked)
      if (told++ < MostPlaces && blamed >= ranked.begin()->first / 3)
        describe(
            findings.emplace_back(Names[cause], place->first, "", "", "", saved * blamed / all),
            cause, kernel, place->second);
  }
  constexpr uint64_t ManyLaunches = 10;
  if (kernel.launches >= ManyLaunches && latency > kernel.seconds() &&
      latency >= WorthMending * profile.seconds())
    findings.emplace_back("launch-bound", kernel.where, "",
                          format("starting this kernel {} takes {}, and running it only {}",
                                 counted(kernel.launches, "time", "times"), timeText(latency),
                                 timeText(kernel.seconds())),
                          "do more in each launch: if the host's loop around it has independent "
                          "iterations, move that loop under the directive with 'collapse'; "
                          "otherwise join it with the kernels next to it",
                          latency);
}

std::string mapTypeOf(const Profile &profile, std::string_view item) {
  bool to = false, from = false;
  for (const auto &[key, transfer] : profile.transfers) {
    to |= transfer.item == item && transfer.goesTo;
    from |= transfer.item == item && transfer.comesFrom;
  }
  return std::string(to ? "to" : "") + (from ? "from" : "");
}

} // namespace

std::vector<Finding> findingsOf(const Profile &profile) {
  std::vector<Finding> findings;
  double repeated = 0;
  for (const KernelProfile *kernel : profile.ranked())
    findInKernel(profile, *kernel, findings);
  for (const auto &[key, transfer] : profile.transfers)
    repeated += transfer.repeatedSeconds;
  for (const auto &[key, transfer] : profile.transfers) {
    if (repeated < WorthMending * profile.seconds() || transfer.repeatedSeconds <= repeated / 10 ||
        transfer.bytes < 1024 * transfer.copies)
      continue;
    const std::string_view item = transfer.item;
    findings.emplace_back(
        "transfer-bound", transfer.where, std::string(item.substr(0, item.find('['))),
        format(
            "the link carries '{}' more than once, which takes {} here, while all kernels take {}",
            item, timeText(transfer.repeatedSeconds), timeText(profile.kernelSeconds())),
        transfer.isUpdate
            ? format(
                  "update '{}' only in the steps that need it, or only the part that has changed",
                  item)
            : format("put '#pragma omp target data map({}: {})' around the loop or the kernels, "
                     "with 'target update' where the host needs the data in between",
                     mapTypeOf(profile, item), item),
        transfer.repeatedSeconds);
  }
  std::ranges::sort(findings, {},
                    [](const Finding &each) { return std::pair(-each.seconds, each.where); });
  return findings;
}

} // namespace ompc::profile
