// The entries behind -fopenmp-reproducible-reductions. The sums of threads and teams meet as any
// reduction's values do, with __ompc_sum_merge for a combiner.
#include "abi/BinnedSum.h"
#include "device/Machine.h"

using ompc::abi::BinnedSum;

extern "C" {

SPECIALIZED void __ompc_sum_add(BinnedSum &sum, double term) { sum.add(term); }

[[gnu::noinline]] void __ompc_sum_add_all(BinnedSum &sum, const double *terms, uint64_t count) {
  sum.add(terms, count);
}

SPECIALIZED void __ompc_sum_merge(BinnedSum &into, const BinnedSum &from) { into.merge(from); }
SPECIALIZED void __ompc_sum_to_float(BinnedSum &sum, float &original) { sum.addTo(original); }
SPECIALIZED void __ompc_sum_to_double(BinnedSum &sum, double &original) { sum.addTo(original); }
}
