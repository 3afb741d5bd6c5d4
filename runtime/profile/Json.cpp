// The profile as JSON, and the page, which is the same JSON with the source beside it.
#include "profile/Profile.h"

#include "profile/Sources.h"
#include "support/Json.h"
#include "support/Report.h"

#include <fstream>
#include <set>

namespace ompc::profile {
namespace {

constexpr const char *RouteNames[] = {"global_load",  "global_store", "atomic",
                                      "local_load",   "local_store",  "shared_load",
                                      "shared_store", "shared_atomic"};

Json at(Where where, const Json &more) {
  Json json = {{"file", where.file}, {"line", where.line}};
  json.update(more);
  return json;
}

Json describe(Where where, const Tally &tally, double share) {
  Json line = at(where, {{"warp_instructions", tally.warpInstructions},
                         {"thread_instructions", tally.threadInstructions},
                         {"barriers", tally.barriers},
                         {"share", share}});
  for (unsigned route = 0; route < RouteCount; ++route) {
    const Traffic &traffic = tally.traffic[route];
    const std::string unit = isShared(route) ? "wavefronts" : "sectors";
    line[RouteNames[route]] = {
        {"requests", traffic.requests}, {unit, traffic.passes}, {"ideal_" + unit, traffic.ideal}};
  }
  return line;
}

/// Each access with its worst request. An idle lane's offset is null.
Json accessesOf(const KernelProfile &kernel) {
  Json accesses = Json::array();
  for (const auto &[where, tally] : kernel.counts.places)
    for (unsigned route = 0; route < RouteCount; ++route) {
      const Sample &sample = tally.traffic[route].worst;
      if (!sample.lanes)
        continue;
      uint64_t lowest = UINT64_MAX;
      for (const unsigned lane : simulator::Lanes(sample.lanes))
        lowest = std::min(lowest, sample.addresses[lane] / LineBytes * LineBytes);
      Json offsets(warpSize, nullptr);
      for (const unsigned lane : simulator::Lanes(sample.lanes))
        offsets[lane] = sample.addresses[lane] - lowest;
      const abi::ProfileSite *site = siteAt(where);
      accesses.push_back(at(where, {{"column", where.column},
                                    {"variable", site && !site->isDirective ? site->name : ""},
                                    {"kind", RouteNames[route]},
                                    {"bytes", sample.bytes},
                                    {"passes", sample.passes},
                                    {"ideal", sample.ideal},
                                    {"offsets", offsets}}));
    }
  return accesses;
}

Json describe(const KernelProfile &kernel, const Model &model) {
  const std::map<Where, Tally> tallies = kernel.lines();
  double total = 0;
  for (const auto &[where, tally] : tallies)
    total += weightOf(tally, model);
  Json lines = Json::array();
  for (const auto &[where, tally] : tallies)
    lines.push_back(describe(where, tally, weightOf(tally, model) / total));
  const Shape &shape = kernel.shape;
  return at(kernel.where, {{"function", kernel.function},
                           {"launches", kernel.launches},
                           {"measured_launches", kernel.measured},
                           {"teams", shape.teams},
                           {"threads", shape.threads},
                           {"registers", shape.registers},
                           {"registers_are_estimated", shape.registersAreEstimated},
                           {"shared_bytes", shape.sharedBytes},
                           {"occupancy", shape.occupancy(model)},
                           {"estimated_seconds", kernel.seconds()},
                           {"limited_by", kernel.total.limit},
                           {"dram_bytes", kernel.counts.dramBytes},
                           {"float_operations", kernel.counts.floatOperations},
                           {"double_operations", kernel.counts.doubleOperations},
                           {"lines", lines},
                           {"accesses", accessesOf(kernel)}});
}

/// For a script that holds a program to a budget. No other key in the file has one of these names.
Json totalsOf(const Profile &profile) {
  std::map<std::string, uint64_t> totals;
  Tally all;
  totals["total_launches"] = totals["total_bytes_copied"] = 0;
  for (const KernelProfile *kernel : profile.ranked()) {
    totals["total_launches"] += kernel->launches;
    for (const auto &[where, tally] : kernel->counts.places)
      all.add(tally);
  }
  for (const auto &[key, transfer] : profile.transfers)
    totals["total_bytes_copied"] += transfer.bytes;
  for (unsigned route = 0; route < RouteCount; ++route)
    totals[isShared(route) ? "total_wavefronts" : "total_sectors"] += all.traffic[route].passes;
  totals["total_atomics"] = all.traffic[Atomic].requests + all.traffic[SharedAtomic].requests;
  totals["total_warp_instructions"] = all.warpInstructions;
  totals["total_barriers"] = all.barriers;
  totals["total_findings"] = findingsOf(profile).size();
  return totals;
}

Json describe(const Profile &profile) {
  const Model &model = profile.model;
  const double operationsPerLane = 2e6 * model.megahertz * model.multiprocessors;
  Json json = {{"model",
                {{"name", model.title},
                 {"bytes_per_second", model.memoryBandwidth},
                 {"float_operations_per_second", operationsPerLane * model.floatLanes},
                 {"double_operations_per_second", operationsPerLane * model.doubleLanes}}},
               {"kernel_seconds", profile.kernelSeconds()},
               {"launch_seconds", profile.launchSeconds()},
               {"copy_seconds", profile.copySeconds()}};
  json["totals"] = totalsOf(profile);
  for (const char *list : {"kernels", "copies", "findings", "timeline"})
    json[list] = Json::array();
  for (const KernelProfile *kernel : profile.ranked())
    json["kernels"].push_back(describe(*kernel, model));
  for (const auto &[key, transfer] : profile.transfers)
    json["copies"].push_back(
        at(transfer.where,
           {{"item", transfer.item}, {"copies", transfer.copies}, {"bytes", transfer.bytes}}));
  for (const auto &[name, where, variable, message, remedy, seconds] : findingsOf(profile))
    json["findings"].push_back(at(where, {{"name", name},
                                          {"column", where.column},
                                          {"variable", variable},
                                          {"message", message},
                                          {"remedy", remedy},
                                          {"estimated_saving", seconds}}));
  constexpr const char *Kinds[] = {"kernel", "to device", "from device"};
  for (const auto &[kind, where, name, seconds] : profile.events)
    json["timeline"].push_back(
        at(where, {{"kind", Kinds[kind]}, {"name", name}, {"seconds", seconds}}));
  return json;
}

} // namespace

std::string asJson(const Profile &profile) { return textOf(describe(profile), 1) + '\n'; }

std::string asPage(const Profile &profile) {
  Json data = describe(profile);
  std::set<std::string_view> files;
  for (const KernelProfile *kernel : profile.ranked())
    for (const auto &[where, tally] : kernel->counts.places)
      files.insert(where.file);
  for (const auto &[key, transfer] : profile.transfers)
    files.insert(transfer.where.file);
  data["source"] = Json::array();
  for (const std::string_view file : files) {
    if (files.size() > 1 && !linesOf(file).empty())
      data["source"].push_back({{"text", file}, {"number", 0}});
    for (unsigned number = 0; const std::string_view line : linesOf(file))
      data["source"].push_back({{"text", line}, {"file", file}, {"number", ++number}});
  }
  // Only a '<' can end a script element, and in JSON it occurs only in strings.
  std::string escaped, page;
  for (const char c : textOf(data))
    escaped += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  constexpr std::string_view Gap = "{data}";
  if (!std::getline(std::ifstream(besideRuntime("profile.html")), page, '\0'))
    stop("ompc: error: cannot read '" + besideRuntime("profile.html") + "'; install ompc again");
  return page.replace(page.find(Gap), Gap.size(), escaped);
}

} // namespace ompc::profile
