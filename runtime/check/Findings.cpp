// Nothing here decides whether there is a bug, only how to tell of it.
#include "check/Findings.h"

#include "check/Blocks.h"
#include "check/Lock.h"
#include "support/Report.h"

namespace ompc::check {
namespace {

using std::to_string;

std::string actor(const Access &access) {
  return access.team ? access.team->stint.describe(access.team->thread) : "the host";
}

std::string verb(const abi::Site &site) {
  if (site.kind & abi::Reduces)
    return "reduces into";
  if (site.kind & abi::Passes)
    return "gives the kernel its own value of the firstprivate";
  if (!(site.kind & abi::Writes))
    return "reads";
  return site.kind & abi::Reads ? "updates" : "writes";
}

int64_t divideDown(int64_t offset, int64_t stride) {
  return offset / stride - (offset % stride < 0);
}

int64_t offsetInArray(const Access &access, const char *address) {
  return address - access.base - int64_t(access.site.arrayOffset);
}

/// "thread 3 of team 1 reads element [2][5] of 'grid'"
std::string deed(const Access &access) {
  std::string indices;
  int64_t offset = offsetInArray(access, access.range.begin);
  for (const int64_t stride : access.site.strides) {
    if (stride == 0)
      break;
    indices += '[' + to_string(divideDown(offset, stride)) + ']';
    offset -= divideDown(offset, stride) * stride;
  }
  return actor(access) + ' ' + verb(access.site) + ' ' +
         (indices.empty() ? "" : "element " + indices + " of ") + quoted(access.site.name);
}

/// What the user would put in a clause for the block.
std::string clauseItem(const Access &access, const Origin &origin) {
  return origin.item || origin.variable ? itemOf(origin) : access.site.name;
}

std::string update(const char *direction, const std::string &item) {
  return "'#pragma omp target update " + std::string(direction) + '(' + item + ")'";
}

std::string mapClause(const char *type, const std::string &item) {
  return "map(" + std::string(type) + ": " + item + ')';
}

std::string mapTypeOf(const Origin &origin) {
  if (origin.type & abi::To)
    return origin.type & abi::From ? "tofrom" : "to";
  return origin.type & abi::From ? "from" : "alloc";
}

void noteWrite(Report &report, Stamp write, const std::string &writer) {
  if (const abi::Site *site = write.site())
    report.note(*site, writer + " wrote " + quoted(site->name) + " here");
}

void noteDeparture(Report &report, const Origin &origin) {
  if (origin.unmappedAt && origin.unmappedAt != origin.directive)
    report.note(origin.unmappedAt, "it was unmapped here");
  if (origin.freedAt)
    report.note(*origin.freedAt, "it was freed here");
}

/// The host may have put something else at the address since, so the names must agree too.
const Origin *formerMapping(const Access &access) {
  const auto *former = the<Blocks>().departedFromHost.find(access.range.begin);
  const std::string item = former ? itemOf(former->value) : "";
  return former && item.substr(0, item.rfind('[')) == access.site.name ? &former->value : nullptr;
}

void explainDiscarded(Report &report, const Access &access, Block &block, uint64_t granule) {
  const Origin &origin = block.culprit.value_or(block.origin);
  const std::string item = clauseItem(access, origin);
  noteWrite(report, block.history(granule).lastWrite(), "the device");
  noteOrigin(report, origin);
  noteDeparture(report, origin);
  if (origin.unmappedAt == origin.directive)
    report.advise("use " + mapClause(origin.type & abi::To ? "tofrom" : "from", item) +
                  " to bring the result back");
  else
    report.advise("unmap it with " + mapClause("from", item) + ", or put " + update("from", item) +
                  " before that");
}

std::string remedyForRace(const Access &access, Stamp other, const Stint &theirs) {
  const abi::Site &site = access.site, *otherSite = other.site();
  const std::string name = site.name;
  if (theirs.launch != access.team->stint.launch)
    return "give both constructs a clause such as depend(inout: " + name +
           "), or put '#pragma omp taskwait' between them";
  if (access.has(abi::Reduces))
    return "each team's result goes into the one variable, so put the reduction clause on 'teams' "
           "too";
  if (access.has(abi::Atomically) != other.isAtomic())
    return "only one of the two is atomic; give both '#pragma omp atomic', or order them with a "
           "barrier";

  const bool isOtherTeam = theirs.team != access.team->stint.team;
  const bool isOneLine = otherSite && otherSite->place.line == site.place.line;
  const std::string ofTeams = isOtherTeam ? "; no barrier, 'critical' or lock orders teams" : "";
  if (site.strides[0] == 0 && access.has(abi::Writes) && other.writes())
    return "if each needs its own, add private(" + name + "); if it is a result, use reduction(" +
           "+: " + name + ") or '#pragma omp atomic'" + ofTeams;
  if (isOneLine && other.writes() && otherSite->place.column == site.place.column)
    return "use a clause such as reduction(+: " + name + (site.strides[0] ? "[0:length]" : "") +
           "), or '#pragma omp atomic'" + ofTeams;
  if (site.strides[0] == 0 && !isOtherTeam)
    return "put '#pragma omp barrier' between the two, take away a 'nowait', or guard both with "
           "the same 'critical'";
  if (isOtherTeam)
    return "do the two in separate kernels, or write to a second array" + ofTeams;
  if (isOneLine)
    return "iterations that depend on each other cannot run in parallel; write to a second array";
  return "put '#pragma omp barrier' between the two, or take away a 'nowait'; within one loop, "
         "write to a second array or use private(" +
         name + ')';
}

} // namespace

std::string itemOf(const Origin &origin) {
  return origin.variable ? origin.variable : std::string(Place::ofEntry(origin.item).name);
}

void noteOrigin(Report &report, const Origin &origin, const std::string &more) {
  if (origin.call)
    report.note(*origin.call, "the memory was allocated here" + more);
  else if (origin.variable)
    report.advise(quoted(origin.variable) + " is 'declare target', so each device has a copy of " +
                  "its own that map clauses leave alone" + more);
  else if (origin.item && origin.type & abi::Implicit)
    report.note(origin.directive, quoted(itemOf(origin)) + " was mapped here, implicitly" + more);
  else if (origin.item)
    report.note(Location::ofItem(origin.item), quoted(itemOf(origin)) + " was mapped here with " +
                                                   quoted(mapTypeOf(origin)) + more);
}

void reportUnmapped(const Access &access, const abi::Ident *kernel, const Origin *freed) {
  if (!isFirst(Bug::Unmapped, access.site))
    return;
  const std::string name = access.site.name;
  if (!access.base) {
    Report report(Bug::Unmapped, access.site, deed(access) + " through a null pointer");
    return report.advise("give the pointer a value before the kernel, and map what it points to");
  }
  if (const Origin *departed = freed ? freed : formerMapping(access)) {
    const Origin &origin = *departed;
    Report report(Bug::Unmapped, access.site,
                  deed(access) +
                      (origin.freedAt ? ", which has been freed" : ", which is no longer mapped"));
    noteOrigin(report, origin,
               origin.unmappedAt && origin.unmappedAt == origin.directive
                   ? ", until the construct ended"
                   : "");
    noteDeparture(report, origin);
    return report.advise(origin.freedAt ? "free it only after its last use"
                                        : "keep it mapped until here, or add map(" +
                                              itemOf(origin) + ") to this kernel");
  }

  Report report(Bug::Unmapped, access.site, deed(access) + ", which is not mapped");
  const std::string clause = "map(" + name + "[0:length])";
  if (access.site.strides[0] && name.find_first_of(".[-") != std::string::npos)
    report.note(kernel, quoted(name) + " still holds the host's address, since mapping a pointer " +
                            "does not map what it points to; add " + clause + " to attach it");
  else if (access.site.strides[0])
    report.note(kernel, "add " + clause + " to this kernel, or to a 'target data' around it");
  else
    report.note(kernel, "map what the pointer points to, with a section such as map(pointer[0:1]) "
                        "here or in a 'target data' around this kernel");
}

void reportOutOfBounds(const Access &access, const Block &block) {
  const int64_t stride = access.site.strides[0];
  // Without a subscript, it is a member that was left out.
  const bool isLeftOut = !stride && block.kind == Block::Kind::Mapped;
  const Bug bug = isLeftOut ? Bug::Unmapped : Bug::OutOfBounds;
  if (!isFirst(bug, access.site))
    return;
  const std::string part = block.origin.item ? "its mapped section" : "its memory";
  std::string extent;
  if (stride)
    extent = ", which holds [" +
             to_string(divideDown(offsetInArray(access, block.device.begin), stride)) + "] to [" +
             to_string(divideDown(offsetInArray(access, block.device.end() - 1), stride)) + ']';
  const Access outside =
      block.device.contains(access.range.begin) ? access.at(block.device.end()) : access;
  Report report(bug, access.site,
                deed(outside) +
                    (isLeftOut ? ", which is not mapped" : ", outside " + part + extent));
  if (!block.origin.variable)
    noteOrigin(report, block.origin);
  if (isLeftOut)
    report.advise("add map(" + std::string(access.site.name) + ") there");
  else if (block.origin.item)
    report.advise("correct the index, or widen the section in the map clause; a section is "
                  "[first : length], counted in elements");
  else
    report.advise("correct the index, or make the object larger");
}

void reportUnwritten(const Access &access, const Block &block) {
  if (!isFirst(Bug::Uninitialized, access.site))
    return;
  Report report(Bug::Uninitialized, access.site,
                deed(access) + ", which was never copied to the device or written there");
  const Origin &origin = block.culprit.value_or(block.origin);
  if (access.site.terms)
    report.note(*access.site.terms, "the result of this is combined with the original's value");
  noteOrigin(report, origin);
  if (origin.call)
    return report.advise("write it first, in a kernel or with omp_target_memcpy");
  const std::string item = origin.type & abi::To ? access.site.name : clauseItem(access, origin);
  report.advise("use " + mapClause(origin.type & abi::From ? "tofrom" : "to", item) +
                " there, or copy it with " + update("to", item));
}

void reportStaleOnDevice(const Access &access, Block &block, uint64_t granule) {
  if (!isFirst(Bug::Stale, access.site))
    return;
  if (block.states[granule] & Discarded) {
    Report report(Bug::Stale, access.site,
                  deed(access) + ", but an earlier kernel's newer value was never copied back");
    return explainDiscarded(report, access, block, granule);
  }
  Report report(Bug::Stale, access.site, deed(access) + ", but the host has a newer value");
  noteWrite(report, block.history(granule).write, "the host");
  noteOrigin(report, block.origin);
  const std::string item = clauseItem(access, block.origin);
  report.advise("put " + update("to", item) + " before the kernel, or use " +
                mapClause("always, to", item) + "; a plain map copies nothing that is present");
}

void reportRace(const Access &access, Stamp other) {
  if (!isFirst(Bug::Race, access.site))
    return;
  const abi::Site *otherSite = other.site();
  if (otherSite)
    isFirst(Bug::Race, Location(*otherSite)); // or it would be told again, from the other side
  const Stint &theirs = *the<Timeline>().at(other.time());
  const bool isOtherLaunch = theirs.launch != access.team->stint.launch;
  const std::string rival = isOtherLaunch && theirs.launch ? "an unfinished 'nowait' kernel"
                                                           : theirs.describe(other.thread());
  Report report(Bug::Race, access.site,
                deed(access) + ", and " + rival + (other.writes() ? " writes" : " reads") +
                    " it with nothing to order the two");
  if (otherSite)
    report.note(*otherSite, theirs.describe(other.thread()) + ' ' + verb(*otherSite) + ' ' +
                                quoted(otherSite->name) + " here");
  if (access.site.terms)
    report.note(*access.site.terms, "the terms of the reduction come from here");
  if (isOtherLaunch)
    report.note(theirs.task->directive, "nothing has waited for this construct");
  report.advise(remedyForRace(access, other, theirs));
}

void reportDevicePointer(const Access &access, const Block &block) {
  if (!isFirst(Bug::Unmapped, access.site))
    return;
  Report report(Bug::Unmapped, access.site, deed(access) + ", which is in the device's memory");
  noteOrigin(report, block.origin);
  report.advise("use a device pointer only in a kernel, with is_device_ptr, or copy the data with "
                "omp_target_memcpy");
}

void reportGarbage(const Access &access, const Block &block) {
  if (!isFirst(Bug::Uninitialized, access.site))
    return;
  Report report(Bug::Uninitialized, access.site,
                deed(access) + ", which was copied from device memory that nothing had written");
  const Origin &origin = block.culprit.value_or(block.origin);
  noteOrigin(report, origin);
  report.advise(origin.call
                    ? "write it on the device first, or copy back only what was written"
                    : "use " + mapClause("tofrom", clauseItem(access, origin)) +
                          " to keep the host's values, or write every element on the device");
}

void reportStaleOnHost(const Access &access, Block &block, uint64_t granule) {
  if (!isFirst(Bug::Stale, access.site))
    return;
  const std::string item = clauseItem(access, block.origin);
  if (block.states[granule] & Discarded) {
    Report report(Bug::Stale, access.site,
                  deed(access) + ", but the device's newer value was never copied back");
    return explainDiscarded(report, access, block, granule);
  }
  if (block.states[granule] & Overwritten) {
    Report report(Bug::Stale, access.site,
                  deed(access) + ", whose newer value the device's older copy has overwritten");
    noteWrite(report, block.history(granule).write, "the host");
    noteOrigin(report, block.origin, ", and copied back when the region ended");
    return report.advise("put " + update("to", item) +
                         " after the write, or write after the region");
  }
  Report report(Bug::Stale, access.site, deed(access) + ", but the device has a newer value");
  noteWrite(report, block.history(granule).lastWrite(), "the device");
  noteOrigin(report, block.origin);
  if (access.has(abi::Passes))
    return report.advise("add " + mapClause("tofrom", item) +
                         " to the kernel, so that it uses the device's copy");
  report.advise("put " + update("from", item) +
                " before this; a plain map copies nothing back while the data stays mapped");
}

void reportRace(const Access &access, const Transfer &transfer, Stamp write) {
  if (!isFirst(Bug::Race, access.site))
    return;
  const std::string item(Place::ofEntry(transfer.item).name);
  const bool isBack = transfer.direction == Direction::FromDevice;
  Report report(Bug::Race, access.site,
                deed(access) + " while an unfinished 'nowait' construct may be " +
                    (isBack ? "writing" : "reading") + " it");
  report.note(transfer.task->directive, "nothing has waited for this construct, which copies " +
                                            quoted(item) + (isBack ? " back" : " to the device"));
  noteWrite(report, write, "the device");
  report.advise("put '#pragma omp taskwait' before this, or order the two with depend clauses");
}

} // namespace ompc::check
