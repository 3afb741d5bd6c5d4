// Nothing here decides whether there is a bug, only how to tell of it.
#include "check/Findings.h"

#include "check/Blocks.h"
#include "check/Lock.h"
#include "support/Format.h"

namespace ompc::check {
namespace {

using std::to_string;

std::string actor(const Access &access) {
  return access.team ? access.team->turn.describe(access.team->thread()) : "the host";
}

int64_t divideDown(int64_t offset, int64_t stride) {
  return offset / stride - (offset % stride < 0);
}

int64_t offsetInArray(const Access &access, const char *address) {
  return address - access.base - int64_t(access.site.arrayOffset);
}

/// What the user would put in a clause for the block.
std::string clauseItem(const Access &access, const Origin &origin) {
  return origin.item || origin.variable ? itemOf(origin) : access.site.name;
}

std::string update(const char *direction, const std::string &item, const Block &block) {
  return format("'#pragma omp target update {}({}){}'", direction, item,
                block.deviceNumber > 0 ? format(" device({})", block.deviceNumber) : "");
}

/// What stands for the making of a block, as the cause of a report.
const void *causeOf(const Origin &origin) {
  return origin.item       ? origin.item
         : origin.variable ? static_cast<const void *>(origin.variable)
                           : origin.call;
}

std::string mapClause(const char *type, const std::string &item) {
  return "map(" + std::string(type) + ": " + item + ')';
}

std::string mapTypeOf(const Origin &origin) {
  if (origin.type & abi::To)
    return origin.type & abi::From ? "tofrom" : "to";
  return origin.type & abi::From ? "from" : "alloc";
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

/// The cause is a write that no copy has followed.
bool isFirstStale(const Access &access, Block &block, uint64_t granule) {
  const abi::Site *write = block.histories ? block.history(granule).lastWrite().site() : nullptr;
  return isFirst(Bug::Stale, access.site, causeOf(block.culprit.value_or(block.origin)), write);
}

void explainDiscarded(Report &report, const Access &access, Block &block, uint64_t granule) {
  const Origin &origin = block.culprit.value_or(block.origin);
  const std::string item = clauseItem(access, origin);
  noteWrite(report, block.history(granule).lastWrite(), "the device");
  if (origin.type & abi::MayBeResult) {
    report.note(origin.directive,
                quoted(item) + " is a scalar, so it is firstprivate here by default");
    return report.advise("add " + mapClause("tofrom", item) +
                         " there to bring the result back, or firstprivate(" + item +
                         ") if the old value is meant");
  }
  noteOrigin(report, origin);
  noteDeparture(report, origin);
  if (origin.unmappedAt == origin.directive)
    report.advise("use " + mapClause(origin.type & abi::To ? "tofrom" : "from", item) +
                  " to bring the result back");
  else
    report.advise("unmap it with " + mapClause("from", item) + ", or put " +
                  update("from", item, block) + " before that");
}

} // namespace

std::string verb(const abi::Site &site) {
  if (site.kind & abi::Reduces)
    return "reduces into";
  if (site.kind & abi::Passes)
    return "gives the kernel its own value of the firstprivate";
  if (!(site.kind & abi::Writes))
    return "reads";
  return site.kind & abi::Reads ? "updates" : "writes";
}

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

void noteWrite(Report &report, Stamp write, const std::string &writer) {
  if (const abi::Site *site = write.site())
    report.note(*site, writer + " wrote " + quoted(site->name) + " here");
}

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

void reportUnmapped(const Access &access, const abi::Ident *kernel, int device,
                    const Origin *freed) {
  if (!isFirst(Bug::Unmapped, access.site, kernel, nullptr, access.site.name))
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
  const Block *mirror = the<Blocks>().mirrorOf(access.range.begin);
  const bool isNested = name.find_first_of(".[-") != std::string::npos;
  if (mirror)
    noteOrigin(report, mirror->origin);
  if (mirror && mirror->deviceNumber != device)
    report.advise(format("that is on device {}, and this kernel runs on device {}; give both the "
                         "same 'device' clause",
                         mirror->deviceNumber, device));
  else if (mirror)
    report.advise(format("'{}' still holds the host's address, since a pointer is attached only if "
                         "it is on the device when its section is mapped; map what holds the "
                         "pointer first, and the section afterwards",
                         name));
  else if (name.ends_with(']'))
    report.advise(format("mapping a table of pointers does not map their rows; map the table with "
                         "'target enter data', and then, in a loop, each row with {}",
                         mapClause("to", name.substr(0, name.rfind('[')) + "[row][0:length]")));
  else if (access.site.strides[0] && isNested)
    report.note(kernel, quoted(name) +
                            " still holds the host's address, since mapping a pointer does not map "
                            "what it points to; add map(" +
                            name + "[0:length]) to attach it");
  else if (access.site.strides[0])
    report.note(kernel,
                "add map(" + name + "[0:length]) to this kernel, or to a 'target data' around it");
  else
    report.note(kernel, "map what the pointer points to, with a section such as map(pointer[0:1]) "
                        "here or in a 'target data' around this kernel");
}

void reportOutOfBounds(const Access &access, Range memory, const Origin &origin) {
  const int64_t stride = access.site.strides[0];
  // Without a subscript, it is a member that was left out.
  const bool isLeftOut = !stride && origin.item;
  const Bug bug = isLeftOut ? Bug::Unmapped : Bug::OutOfBounds;
  if (!isFirst(bug, access.site, access.team->kernel(), causeOf(origin),
               access.site.name +
                   std::string(access.range.begin < memory.begin ? " before" : " after")))
    return;
  const std::string part = origin.item ? "its mapped section" : "its memory";
  std::string extent;
  if (stride)
    extent = ", which holds [" +
             to_string(divideDown(offsetInArray(access, memory.begin), stride)) + "] to [" +
             to_string(divideDown(offsetInArray(access, memory.end() - 1), stride)) + ']';
  const Access outside = memory.contains(access.range.begin) ? access.at(memory.end()) : access;
  Report report(bug, access.site,
                deed(outside) +
                    (isLeftOut ? ", which is not mapped" : ", outside " + part + extent));
  if (!origin.variable)
    noteOrigin(report, origin);
  if (isLeftOut)
    report.advise("add map(" + std::string(access.site.name) + ") there");
  else if (origin.item)
    report.advise("correct the index, or widen the section in the map clause; a section is "
                  "[first : length], counted in elements");
  else
    report.advise("correct the index, or make the object larger");
}

void reportUnset(const Access &access, const abi::Site &declaration) {
  if (!isFirst(Bug::Uninitialized, access.site, &declaration, nullptr))
    return;
  Report report(Bug::Uninitialized, access.site, deed(access) + ", which has no value yet");
  const bool isCopy = declaration.kind & abi::Privatizes;
  report.note(declaration,
              isCopy ? "a private copy starts with none" : "it is declared here, with none");
  report.advise(
      isCopy
          ? format("use firstprivate({}) to start from the original's value, or write it first",
                   declaration.name)
          : "write it first; what a team shares, one thread can fill before the parallel region");
}

void reportUnwritten(const Access &access, const Block &block) {
  if (block.origin.declaration)
    return reportUnset(access, *block.origin.declaration);
  if (!isFirst(Bug::Uninitialized, access.site, causeOf(block.culprit.value_or(block.origin)),
               nullptr))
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
                " there, or copy it with " + update("to", item, block));
}

void reportStaleOnDevice(const Access &access, Block &block, uint64_t granule) {
  if (!isFirstStale(access, block, granule))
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
  report.advise("put " + update("to", item, block) + " before the kernel, or use " +
                mapClause("always, to", item) + "; a plain map copies nothing that is present");
}

void reportDevicePointer(const Access &access, const Block &block) {
  if (!isFirst(Bug::Unmapped, access.site, causeOf(block.origin), nullptr))
    return;
  Report report(Bug::Unmapped, access.site, deed(access) + ", which is in the device's memory");
  noteOrigin(report, block.origin);
  report.advise("use a device pointer only in a kernel, with is_device_ptr, or copy the data with "
                "omp_target_memcpy");
}

void reportGarbage(const Access &access, const Block &block) {
  if (!isFirst(Bug::Uninitialized, access.site, causeOf(block.culprit.value_or(block.origin)),
               nullptr))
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
  if (!isFirstStale(access, block, granule))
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
    if (block.overtakenBy)
      return report.advise(
          format("that region is on device {}, and the newer value came from device {}; give the "
                 "region and its kernels the same 'device' clause",
                 block.deviceNumber, *block.overtakenBy));
    return report.advise("put " + update("to", item, block) +
                         " after the write, or write after the region");
  }
  Report report(Bug::Stale, access.site, deed(access) + ", but the device has a newer value");
  noteWrite(report, block.history(granule).lastWrite(), "the device");
  noteOrigin(report, block.origin);
  if (access.has(abi::Passes))
    return report.advise("add " + mapClause("tofrom", item) +
                         " to the kernel, so that it uses the device's copy");
  report.advise("put " + update("from", item, block) +
                " before this; a plain map copies nothing back while the data stays mapped");
}

void reportFreedWhileMapped(const abi::Ident *directive, const char *item, const Origin &origin) {
  Report report(Bug::Unmapped, directive,
                format("'{}' lies where '{}' is still mapped, though its memory has been freed",
                       Place::ofEntry(item).name, itemOf(origin)));
  noteOrigin(report, origin);
  report.note(*origin.hostFreedAt,
              format("'{}' was freed here", itemOf(origin).substr(0, itemOf(origin).find('['))));
  report.advise("unmap it first, with '#pragma omp target exit data', and free it only then");
}

void reportEndPointer(abi::Site &site, const char *section) {
  Report report(
      Bug::Unmapped, site,
      quoted(site.name) +
          " points just past a mapped section, so it keeps the host's address in this kernel");
  report.note(Location::ofItem(section), "the section was mapped here");
  report.advise("give the kernel the length, and let it add that to the section's own pointer");
}

} // namespace ompc::check
