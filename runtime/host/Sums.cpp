// The host's entries behind -fopenmp-reproducible-reductions.
#include "abi/BinnedSum.h"

#include <cstdlib>

using ompc::abi::BinnedSum;

namespace {

/// A reduction that some of its threads or teams have finished.
struct Meeting {
  BinnedSum sum;
  const void *original;
  int32_t awaited;
  Meeting *next;
};

Meeting *meetings;

} // namespace

extern "C" {

[[gnu::target_clones("avx512f", "avx2", "default")]] void
__ompc_sum_add_all(BinnedSum &sum, const double *terms, uint64_t count) {
  sum.add(terms, count);
}

void __ompc_sum_merge(BinnedSum &into, const BinnedSum &from) { into.merge(from); }
void __ompc_sum_to_float(BinnedSum &sum, float &original) { sum.addTo(original); }
void __ompc_sum_to_double(BinnedSum &sum, double &original) { sum.addTo(original); }

/// Each participant hands in its sum, inside a critical section. The last gets back the total, and
/// the others an empty sum, so nobody has to wait.
void __ompc_sum_gather(BinnedSum &sum, const void *original, int32_t participants) {
  Meeting **link = &meetings;
  while (*link && (*link)->original != original)
    link = &(*link)->next;
  if (!*link) {
    *link = static_cast<Meeting *>(std::malloc(sizeof(Meeting)));
    if (!*link)
      std::abort();
    **link = {{}, original, participants, nullptr};
  }

  Meeting *meeting = *link;
  meeting->sum.merge(sum);
  sum = {};
  if (--meeting->awaited == 0) {
    sum = meeting->sum;
    *link = meeting->next;
    std::free(meeting);
  }
}
}
