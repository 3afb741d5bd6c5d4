// Lists the liberties that the plan has granted a directive, and what stood in the way of the
// others.
#include "explain/Topics.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc::explain {

static const char *deedOf(Liberty::Kind kind) {
  switch (kind) {
  case Liberty::Dealing:
    return "deal the iterations straight to the grid";
  case Liberty::Independence:
    return "run iterations as vector lanes, or interleave them";
  case Liberty::Simd:
    return "vectorise without a proof";
  case Liberty::Spmdization:
    return "let every thread repeat the serial code";
  case Liberty::ByValue:
    return "pass by value";
  case Liberty::Slabs:
    return "let the host count the iterations, so that the GPU has 32-bit counters and no division";
  case Liberty::NoLoop:
    return "start a thread for each iteration, with no loop";
  case Liberty::DistinctPointers:
    return "assume that the arguments lead to different data";
  case Liberty::HostBound:
    break;
  }
  return "work out on the host";
}

Section explainLiberties(const Subject &subject) {
  // Those of one kind that have fared alike share a sentence.
  struct Group {
    const Liberty *first;
    std::vector<std::string> subjects;
  };
  llvm::MapVector<std::pair<unsigned, llvm::StringRef>, Group> groups;
  for (const RegionPlan *leaf : subject.leaves) {
    for (const Liberty &liberty : leaf->liberties) {
      Group &group = groups.insert({{liberty.kind, liberty.obstacle}, {&liberty}}).first->second;
      const std::string name = liberty.variable ? liberty.variable->name.str()
                               : liberty.expr   ? subject.text(*liberty.expr)
                                                : "";
      if (!name.empty() && !llvm::is_contained(group.subjects, "'" + name + "'"))
        group.subjects.push_back("'" + name + "'");
    }
  }

  Section section{"Liberties"};
  for (const auto &[liberty, subjects] : llvm::make_second_range(groups)) {
    const std::string deed =
        deedOf(liberty->kind) + (subjects.empty() ? "" : " " + llvm::join(subjects, ", "));
    if (liberty->isGranted())
      section.say("Granted: " + deed + ".");
    else
      section.say("Withheld: " + deed + ", since " + liberty->obstacle + ".",
                  subject.position(liberty->range));
  }
  if (subject.kernel() && subject.kernel()->testsPointers)
    section.say("The launcher tests that of the pointers, and else starts a second version of the "
                "kernel. With 'restrict' on each of them, there is only one.");
  return section;
}

} // namespace ompc::explain
