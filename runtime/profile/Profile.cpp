// Adds a profile up.
#include "profile/Profile.h"

namespace ompc::profile {

void KernelProfile::add(const Counts &more, const Shape &launch, const Estimate &time) {
  ++measured;
  counts.add(more);
  total.seconds += time.seconds;
  std::ranges::transform(total.savings, time.savings, total.savings.begin(), std::plus());
  if (time.seconds > longest) {
    longest = time.seconds;
    shape = launch;
    total.limit = time.limit;
  }
}

std::map<Where, Tally> KernelProfile::lines() const {
  std::map<Where, Tally> sums;
  for (const auto &[place, tally] : counts.places)
    if (tally.warpInstructions)
      sums[{place.file, place.line}].add(tally);
  return sums;
}

std::vector<const KernelProfile *> Profile::ranked() const {
  std::vector<const KernelProfile *> all;
  for (const auto &[where, kernel] : kernels)
    if (kernel.measured)
      all.push_back(&kernel);
  std::ranges::sort(all, {},
                    [](auto *kernel) { return std::pair(-kernel->seconds(), kernel->where); });
  return all;
}

double Profile::kernelSeconds() const {
  double sum = 0;
  for (const KernelProfile *kernel : ranked())
    sum += kernel->seconds();
  return sum;
}

double Profile::launchSeconds() const {
  double sum = 0;
  for (const KernelProfile *kernel : ranked())
    sum += kernel->launches * model.launchSeconds;
  return sum;
}

double Profile::copySeconds() const {
  double sum = 0;
  for (const auto &[key, transfer] : transfers)
    sum += copySeconds(transfer.copies, transfer.bytes);
  return sum;
}

} // namespace ompc::profile
