// Guesses which name a slip of the fingers was meant to be.
#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

using llvm::StringRef;

static bool differsBySwap(StringRef typed, StringRef candidate) {
  if (typed.size() != candidate.size())
    return false;
  size_t at = llvm::mismatch(typed, candidate).first - typed.begin();
  return at + 1 < typed.size() && typed[at] == candidate[at + 1] &&
         typed[at + 1] == candidate[at] && typed.substr(at + 2) == candidate.substr(at + 2);
}

std::optional<StringRef> closestSpelling(StringRef typed, llvm::ArrayRef<StringRef> candidates) {
  // One slip in three letters; in a shorter name only the case, as any other name would be near.
  constexpr size_t MostSlips = 4, LongestName = 256;
  unsigned allowed = std::min(typed.size() / 3, MostSlips);
  if (typed.size() > LongestName)
    return std::nullopt;

  // Ties go to the alphabet, so that the order of a hash table cannot show.
  std::optional<std::pair<unsigned, StringRef>> best;
  for (StringRef candidate : candidates) {
    if (candidate == typed)
      continue;
    unsigned slips = differsBySwap(typed, candidate)
                         ? 1
                         : typed.edit_distance_insensitive(candidate, true, allowed + 1);
    if (slips <= allowed && (!best || std::pair(slips, candidate) < *best))
      best = {slips, candidate};
  }
  return best ? std::optional(best->second) : std::nullopt;
}

std::string didYouMean(StringRef typed, llvm::ArrayRef<StringRef> candidates) {
  std::optional<StringRef> meant = closestSpelling(typed, candidates);
  return meant ? "; did you mean '" + meant->str() + "'?" : "";
}

} // namespace ompc
