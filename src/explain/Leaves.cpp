// The leaf constructs of a directive: the clauses that each got, and what each does.
#include "explain/Topics.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc::explain {
namespace {

using llvm::StringRef;

struct Purpose {
  omp::Directive kind;
  StringRef onHost;
  /// Empty if it is the same.
  StringRef onDevice;
};

constexpr Purpose Purposes[] = {
    {OMPD_target, "maps the data, and runs the region on the device as a kernel"},
    {OMPD_target_data, "keeps the data on the device while its block runs on the host"},
    {OMPD_target_enter_data, "puts the data on the device, until an exit data takes it away"},
    {OMPD_target_exit_data, "gives up a reference to the data; the last one copies and frees"},
    {OMPD_target_update, "copies data that is mapped already, and allocates nothing"},
    {OMPD_teams, "starts a league of teams on the host's threads",
     "runs the region once in each team; teams cannot wait for each other"},
    {OMPD_distribute, "deals the iterations to the teams"},
    {OMPD_parallel, "starts a team of host threads", "runs the region on the team's threads"},
    {OMPD_for, "deals the iterations to the threads"},
    {OMPD_simd, "lets a thread run its iterations in vector lanes",
     "lets a thread run its iterations in vector lanes, which a GPU's thread does not have"},
    {OMPD_loop, "is bound to one thread here, which runs every iteration"},
    {OMPD_tile, "reorders the iterations into tiles"},
    {OMPD_unroll, "repeats the loop's body, so that the loop branches less often"},
    {OMPD_sections, "deals the sections to the threads in turn"},
    {OMPD_single, "runs the block on the first thread to arrive", "runs the block on thread 0"},
    {OMPD_masked, "runs the block on one thread, and the others do not wait"},
    {OMPD_scope, "gives each thread of the team private copies for the block"},
    {OMPD_critical, "lets one thread at a time into the block",
     "lets one thread at a time into the block; the lanes of a warp take turns"},
    {OMPD_ordered, "runs in the order of the loop's iterations",
     "needs no code, since whole iterations of its loop take turns"},
    {OMPD_barrier, "waits for every thread of the team"},
    {OMPD_flush, "orders this thread's reads and writes with a memory fence"},
    {OMPD_atomic, "makes the access indivisible: one instruction where the hardware has it, "
                  "else a compare-and-swap loop, or a lock for more than a word"},
    {OMPD_task, "packs the block as a task, for any thread of the team to run",
     "runs the block at once, on the thread that meets it"},
    {OMPD_taskloop, "cuts the loop into tasks",
     "cuts the loop into tasks, which run at once on the thread that meets it"},
    {OMPD_taskgroup, "waits at its end for the tasks created inside, and for their descendants",
     "has nothing to wait for, since a device runs tasks at once"},
    {OMPD_taskwait, "waits for the child tasks, or for those that 'depend' names",
     "has nothing to wait for, since a device runs tasks at once"},
    {OMPD_taskyield, "lets the thread run another task",
     "does nothing, since a device runs tasks at once"},
    {OMPD_depobj, "stores a dependence in an object, for 'depend' clauses to name"},
    {OMPD_cancel, "sends the threads to the end of the construct, if OMP_CANCELLATION is true",
     "does nothing, since cancellation is off on a device"},
    {OMPD_cancellation_point, "sends this thread to the end of the construct, if that is cancelled",
     "does nothing, since cancellation is off on a device"},
    {OMPD_dispatch, "calls the variant of the function that is declared for 'dispatch'"},
    {OMPD_interop, "makes, waits for or destroys an object that has the driver's handles",
     "stops the program, since a device cannot offload"},
    {OMPD_error, "prints its message when it is reached"},
    {OMPD_assume, "states facts about its block, and makes no code"},
    {OMPD_nothing, "does nothing"}};

bool endsInBarrier(const Subject &subject, const RegionPlan &leaf) {
  if (leaf.kind == OMPD_parallel)
    return !subject.isInFlatKernel();
  return llvm::is_contained({OMPD_for, OMPD_sections, OMPD_single, OMPD_scope}, leaf.kind) &&
         !leaf.clause(OMPC_nowait) && !leaf.sibling(OMPD_parallel) && !subject.isInFlatKernel();
}

std::string purposeOf(const Subject &subject, const RegionPlan &leaf) {
  const bool isDeviceConstruct = isTargetFamily(leaf.kind);
  if (isDeviceConstruct && leaf.isOnDevice && !leaf.kernel)
    return "stops the program, since a device cannot offload";
  const Purpose *purpose = std::ranges::find(Purposes, leaf.kind, &Purpose::kind);
  if (purpose == std::end(Purposes))
    return "";
  std::string text(leaf.isOnDevice && !purpose->onDevice.empty() ? purpose->onDevice
                                                                 : purpose->onHost);
  if (isDeviceConstruct && leaf.clause(OMPC_nowait))
    text += "; it is a task, so the host thread goes on";
  if (endsInBarrier(subject, leaf))
    text += "; ends in a barrier";
  return text;
}

std::string clausesOf(const RegionPlan &leaf) {
  llvm::SetVector<StringRef> names;
  for (const Clause *clause : leaf.clauses)
    names.insert(nameOf(clause->kind));
  return llvm::join(names, ", ");
}

} // namespace

Section explainLeaves(const Subject &subject) {
  Section section{"Leaf constructs", {}, {{"construct", "clauses", "what it does"}}};
  for (const RegionPlan *leaf : subject.leaves)
    section.table.rows.push_back(
        {nameOf(leaf->kind).str(), clausesOf(*leaf), purposeOf(subject, *leaf)});

  const omp::Directive written = subject.leaves.front()->directive->kind;
  if (omp::getLeafConstructsOrSelf(written).back() == OMPD_loop)
    section.say("'loop' leaves it to the compiler how the iterations run. This is what it chose.");
  if (subject.isOnDevice() && !subject.kernel())
    section.say("This is what it does on the device. When the host calls the function, the host's "
                "threads carry it out.");
  return section;
}

} // namespace ompc::explain
