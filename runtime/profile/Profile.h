// All that a run has measured, and what is made of it at the end.
#pragma once

#include "abi/Kernel.h"
#include "profile/Estimate.h"

namespace ompc::profile {

struct KernelProfile {
  void add(const Counts &more, const Shape &launch, const Estimate &time);
  /// Launches that were not measured count as the mean of those that were.
  double scale() const { return double(launches) / measured; }
  double seconds() const { return total.seconds * scale(); }
  /// The tallies of each line, with its columns added up.
  std::map<Where, Tally> lines() const;

  Where where;
  std::string_view function;
  /// Of abi::KernelTrait.
  uint32_t traits = 0;
  bool hasNumTeams = false;
  uint64_t launches = 0, measured = 0;
  /// The shape and the limit are those of its longest launch.
  Shape shape;
  double longest = 0;
  Estimate total;
  Counts counts;
};

/// One list item of one directive.
struct Transfer {
  Where where;
  std::string_view item;
  bool isUpdate = false, goesTo = false, comesFrom = false;
  uint64_t copies = 0, bytes = 0;
  /// The time of the copies of memory that had gone the same way before.
  double repeatedSeconds = 0;
};

struct Event {
  enum Kind { Kernel, ToDevice, FromDevice } kind;
  Where where;
  std::string_view name;
  double seconds;
};

struct Profile {
  static constexpr size_t MostEvents = 2000;

  double kernelSeconds() const;
  double launchSeconds() const;
  double copySeconds(uint64_t copies, uint64_t bytes) const {
    return copies * model.launchSeconds + bytes / model.linkBandwidth;
  }
  double copySeconds() const;
  double seconds() const { return kernelSeconds() + launchSeconds() + copySeconds(); }
  /// Those that were measured, the slowest first.
  std::vector<const KernelProfile *> ranked() const;

  Model model = std::end(simulator::models)[-1];
  std::map<Where, KernelProfile> kernels;
  std::map<std::pair<Where, std::string_view>, Transfer> transfers;
  std::vector<Event> events;
};

struct Finding {
  std::string name;
  Where where;
  std::string variable, message, remedy;
  /// What mending it may save.
  double seconds;
};

/// The costliest first.
std::vector<Finding> findingsOf(const Profile &profile);
std::string asText(const Profile &profile);
std::string asJson(const Profile &profile);
std::string asPage(const Profile &profile);

} // namespace ompc::profile
