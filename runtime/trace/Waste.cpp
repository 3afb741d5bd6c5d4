// Turns the verdicts on a run's copies into findings, each with the directive that would help.
#include "trace/Waste.h"

#include "support/Format.h"

namespace ompc::trace {

/// "in 9 of 10 copies (72.0 kB)"
static std::string share(uint64_t count, uint64_t bytes, uint64_t copies) {
  return "in " + std::to_string(count) + " of " + counted(copies, "copy", "copies") + " (" +
         sizeText(bytes) + ')';
}

Waste::Item &Waste::itemOf(const Construct &construct, const char *name) {
  const auto [found, isNew] = itemIndices.try_emplace({construct.place, name}, items.size());
  if (isNew)
    items.push_back({lineOf(construct.place), std::string(Place::ofEntry(name).name)});
  return items[found->second];
}

void Waste::allocated(const Construct &construct, const Mapping &mapping) {
  if (mapping.size < FewestBytes)
    return;
  Item &item = itemOf(construct, mapping.name);
  item.needs = &needsByAddress[mapping.host];
  ++item.allocations;
  if (!item.allocatedFor.insert(mapping.host).second)
    item.reallocated.add(mapping.size);
}

void Waste::willUpdate(const Construct &construct, const MapEntry &entry) {
  itemOf(construct, entry.name).isUpdate = true;
}

void Waste::copied(const Construct &construct, const Mapping &mapping, const MapEntry &entry,
                   Direction direction, Verdict verdict) {
  if (entry.size < FewestBytes)
    return;
  Item &item = itemOf(construct, entry.name);
  Needs &needs = needsByAddress[mapping.host];
  item.needs = &needs;
  if (seesReads) {
    item.unread[int(direction)].add(entry.size);
    // If the last copy was for nothing, that one is to blame, and not this one.
    if (!awaitingRead[int(direction)]
             .insert_or_assign(entry.begin, std::pair(&item - items.data(), entry.size))
             .second &&
        verdict == Verdict::Redundant)
      verdict = Verdict::New;
  }
  if (direction == Direction::FromDevice) {
    ++item.copiesOut;
    if (verdict == Verdict::Redundant)
      item.redundantOut.add(entry.size);
    else
      needs.hasResults = true;
    return;
  }
  ++item.copiesIn;
  needs.hasInput |= verdict == Verdict::First;
  needs.hasFreshInput |= verdict == Verdict::New;
  if (verdict == Verdict::Resent)
    item.resent.add(entry.size);
  else if (verdict == Verdict::Returned)
    item.returned.add(entry.size);
  else if (verdict == Verdict::Redundant)
    item.redundantIn.add(entry.size);
}

void Waste::read(Direction direction, const char *host, size_t bytes) {
  auto &awaiting = awaitingRead[int(direction)];
  for (auto copy = awaiting.lower_bound(host); copy != awaiting.end() && copy->first < host + bytes;
       copy = awaiting.erase(copy)) {
    Tally &tally = items[copy->second.first].unread[int(direction)];
    tally = {tally.count - 1, tally.bytes - copy->second.second};
  }
}

const char *Waste::Needs::mapType() const {
  if (hasInput)
    return hasResults ? "tofrom" : "to";
  return hasResults ? "from" : "alloc";
}

std::string Waste::Item::keepOnDevice() const {
  std::string remedy = "put '#pragma omp target data map(" + std::string(needs->mapType()) + ": " +
                       name + ")' around the loop or the kernels";
  if (needs->hasFreshInput)
    remedy += ",\nwith 'target update to(" + name + ")' where the device needs the host's values";
  if (needs->hasResults)
    remedy += ",\nwith 'target update from(" + name + ")' where the host reads it in between";
  return remedy;
}

void Waste::Item::findInCopiesIn(Findings &findings) const {
  const auto report = [&](const Tally &tally, const char *problem, const std::string &remedy) {
    findings.insert(
        {tally.bytes,
         {where, '\'' + name + "' " + problem + ' ' + share(tally.count, tally.bytes, copiesIn),
          remedy}});
  };
  if (resent.count)
    report(resent, "was copied to the device again, unchanged,", keepOnDevice());
  if (returned.count)
    report(returned, "went back to the device just as it had come from there", keepOnDevice());
  if (redundantIn.count)
    report(redundantIn, "was on the device already, unchanged,",
           isUpdate ? "run 'target update to(" + name + ")' only after the host has changed it"
                    : "drop 'always', and run 'target update to(" + name +
                          ")' after the host has changed it");
}

void Waste::Item::findInCopiesOut(Findings &findings) const {
  // A map clause is needed if it brought results even once; an update can be made conditional.
  if (redundantOut.count == 0 || (!isUpdate && redundantOut.count < copiesOut))
    return;
  std::string remedy = "run 'target update from(" + name + ")' only after a kernel has changed it";
  if (!isUpdate)
    remedy = "write 'map(" + std::string(copiesIn || allocations ? "to" : "release") + ": " + name +
             ")', which copies nothing back";
  findings.insert({redundantOut.bytes,
                   {where,
                    '\'' + name + "' was copied back, unchanged since its last copy, " +
                        share(redundantOut.count, redundantOut.bytes, copiesOut),
                    remedy}});
}

bool Waste::Item::findUnread(Findings &findings, Direction direction) const {
  const bool isBack = direction == Direction::FromDevice;
  const Tally &tally = unread[int(direction)];
  const uint64_t copies = isBack ? copiesOut : copiesIn;
  if (tally.count == 0 || (!isBack && !isUpdate && tally.count < copies))
    return false;
  const std::string update = format("'target update {}({})'", isBack ? "from" : "to", name);
  const bool needsOtherWay = (isBack ? copiesIn : copiesOut) > unread[!isBack].count;
  const char *type = needsOtherWay ? (isBack ? "to" : "from") : allocations ? "alloc" : "release";
  const std::string remedy = isUpdate && tally.count == copies ? "take away the " + update
                             : isUpdate ? format("run {} only where the {} is about to read it",
                                                 update, isBack ? "host" : "device")
                             : tally.count == copies ? format("write 'map({}: {})'", type, name)
                                                     : keepOnDevice();
  findings.insert(
      {tally.bytes,
       {where,
        format("'{}' was copied {}, and never read there, {}", name,
               isBack ? "to the host" : "to the device", share(tally.count, tally.bytes, copies)),
        remedy}});
  return true;
}

void Waste::Item::findInAllocations(Findings &findings) const {
  // The remedy for repeated copies saves their allocations too.
  if (reallocated.count == 0 || resent.count || returned.count)
    return;
  findings.insert(
      {reallocated.bytes,
       {where,
        '\'' + name + "' was allocated on the device " + std::to_string(allocations) + " times",
        keepOnDevice()}});
}

Waste::Findings Waste::findings() const {
  Findings found;
  for (const Item &item : items) {
    if (!item.findUnread(found, Direction::ToDevice))
      item.findInCopiesIn(found);
    if (!item.findUnread(found, Direction::FromDevice))
      item.findInCopiesOut(found);
    item.findInAllocations(found);
  }
  return found;
}

} // namespace ompc::trace
