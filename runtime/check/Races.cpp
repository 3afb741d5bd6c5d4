// Tells of a race, with advice that follows from who raced, and from what the source does there.
#include "check/Findings.h"

#include "check/Lock.h"
#include "support/Format.h"

namespace ompc::check {
namespace {

abi::Site::Remedy cureAt(const abi::Site *site) {
  return site && site->kind & abi::HasCure ? site->remedy : abi::Site::Remedy{""};
}

std::string remedyForRace(const Access &access, Stamp other, const Turn &theirs) {
  const abi::Site &site = access.site, *otherSite = other.site();
  const Turn &mine = access.team->turn;
  const abi::Site::Remedy remedy = cureAt(&site);
  if (theirs.launch != mine.launch)
    return theirs.task->phase ? "put the kernels in one '#pragma omp critical', or a '#pragma omp "
                                "barrier' between them"
                              : format("give both constructs a clause such as depend(inout: {}), "
                                       "or put '#pragma omp taskwait' between them",
                                       site.name);
  const bool isOtherTeam = theirs.team != mine.team;
  if (!isOtherTeam && std::max(other.thread(), access.team->thread()) >= mine.threads)
    return format("give the tasks a clause such as depend(inout: {}), or put '#pragma omp "
                  "taskwait' between the two",
                  site.name);
  if (isOtherTeam && access.has(abi::InEveryTeam))
    return format(
        "every team runs all of the loop at line {}; write 'distribute parallel for' there",
        remedy.loop);
  if (access.has(abi::Reduces))
    return "each team's result goes into the one variable, so put the reduction clause on 'teams' "
           "too";
  if (access.has(abi::Atomically) != other.isAtomic() && access.has(abi::Writes) && other.writes())
    return "only one of the two is atomic; give both '#pragma omp atomic'";
  if (*remedy.advice)
    return remedy.advice;
  if (otherSite && otherSite->place.line == site.place.line &&
      otherSite->place.column == site.place.column)
    return format("if several threads are meant to change this {}, put '#pragma omp atomic' before "
                  "the statement, or 'atomic write' if it only stores; otherwise give each its own",
                  site.strides[0] ? "element" : "variable");
  if (access.team->kernel()->kernelTraits & abi::Flat ||
      (remedy.loop && remedy.loop == cureAt(otherSite).loop))
    return "iterations that depend on each other cannot run in parallel; write to a second array, "
           "or split the loop in two";
  if (isOtherTeam)
    return "no barrier, 'critical' or lock orders teams; do the two in separate kernels, or write "
           "to a second array";
  return remedy.loop || cureAt(otherSite).loop
             ? "take away the 'nowait' between the two, or put '#pragma omp barrier' there, "
               "outside any worksharing loop"
             : "put '#pragma omp barrier' between the two, where all threads come to it, or guard "
               "both with the same 'critical'";
}

} // namespace

void reportRace(const Access &access, Stamp other) {
  if (!isFirst(Bug::Race, access.site, access.team->kernel(), nullptr, access.site.name))
    return;
  const abi::Site *otherSite = other.site();
  if (otherSite)
    isFirst(Bug::Race, Location(*otherSite)); // or it would be told again, from the other side
  const Turn &theirs = *the<Timeline>().at(other.time());
  const bool isOtherLaunch = theirs.launch != access.team->turn.launch;
  const std::string rival = !isOtherLaunch || !theirs.launch ? theirs.describe(other.thread())
                            : theirs.task->phase             ? "the kernel of another host thread"
                                                             : "an unfinished 'nowait' kernel";
  Report report(Bug::Race, access.site,
                deed(access) + ", and " + rival + (other.writes() ? " writes" : " reads") +
                    " it with nothing to order the two");
  if (otherSite)
    report.note(*otherSite, theirs.describe(other.thread()) + ' ' + verb(*otherSite) + ' ' +
                                quoted(otherSite->name) + " here");
  if (access.site.terms)
    report.note(*access.site.terms, "the terms of the reduction come from here");
  if (isOtherLaunch)
    report.note(theirs.task->directive, theirs.task->phase
                                            ? "the other thread launched it here"
                                            : "nothing has waited for this construct");
  report.advise(remedyForRace(access, other, theirs));
}

void reportRace(const Access &access, const Transfer &transfer, Stamp write) {
  if (!isFirst(Bug::Race, access.site, transfer.task->directive, transfer.item))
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
