// Counts the needless copies and allocations of each list item, and words the advice about them.
#pragma once

#include "trace/Contents.h"
#include "trace/Step.h"

#include <set>

namespace ompc::trace {

class Waste {
public:
  /// Less data than this is a flag or a sum, which has to travel and costs little.
  static constexpr int64_t FewestBytes = 64;

  void allocated(const Construct &construct, const Mapping &mapping);
  void willUpdate(const Construct &construct, const MapEntry &entry);
  void copied(const Construct &construct, const Mapping &mapping, const MapEntry &entry,
              Direction direction, Verdict verdict);

  void read(Direction direction, const char *host, size_t bytes);

  bool seesReads = false;

  struct Finding {
    std::string where, problem, remedy;
  };
  /// By the bytes that they waste, most first.
  using Findings = std::multimap<uint64_t, Finding, std::greater<>>;
  Findings findings() const;

private:
  struct Tally {
    void add(uint64_t size) { ++count, bytes += size; }

    uint64_t count = 0, bytes = 0;
  };

  /// What all directives together need of some host memory.
  struct Needs {
    const char *mapType() const;

    bool hasInput = false, hasFreshInput = false, hasResults = false;
  };

  /// One list item of one directive.
  struct Item {
    void findInCopiesIn(Findings &findings) const;
    void findInCopiesOut(Findings &findings) const;
    void findInAllocations(Findings &findings) const;
    /// Says whether it has found some.
    bool findUnread(Findings &findings, Direction direction) const;
    std::string keepOnDevice() const;

    std::string where, name;
    /// Those of the memory that it stood for last.
    const Needs *needs = nullptr;
    bool isUpdate = false;
    uint64_t copiesIn = 0, copiesOut = 0, allocations = 0;
    Tally resent, returned, redundantIn, redundantOut, reallocated;
    /// By Direction. A copy counts as unread until it is read.
    Tally unread[2];
    std::set<const char *> allocatedFor;
  };

  Item &itemOf(const Construct &construct, const char *name);

  std::map<const char *, Needs> needsByAddress;
  /// By Direction, the last copy to or from each address, if it is unread: its item and its size.
  std::map<const char *, std::pair<size_t, uint64_t>> awaitingRead[2];
  /// In the order of first use, so that the findings do not depend on addresses.
  std::vector<Item> items;
  std::map<std::pair<const abi::Ident *, const char *>, size_t> itemIndices;
};

} // namespace ompc::trace
