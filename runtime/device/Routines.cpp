// The routines of omp.h that ask about, or set, the state of the device (OpenMP 5.2, 18).
#include "device/State.h"

using namespace ompc;

static int level() { return threadState().level; }
static int outermostSize() { return machine::isSolo() ? 1 : int(teamState().regionSize); }

static void change(auto edit) {
  Controls changed = controls();
  edit(changed);
  setControls(changed);
}

constexpr int Monotonic = INT32_MIN;

extern "C" {

int omp_get_thread_num() { return int(threadNumber()); }
int omp_get_num_threads() { return int(threadCount()); }
int omp_get_thread_limit() { return int(threadLimit()); }
int omp_get_teams_thread_limit() { return int(threadLimit()); }
int omp_get_num_procs() { return int(machine::threads()); }
int omp_get_team_num() { return int(machine::team()); }
int omp_get_num_teams() { return int(machine::teams()); }
/// 0 stands for no bound.
int omp_get_max_teams() {
  return teamState().environment->ident->kernelTraits & abi::HasTeams ? omp_get_num_teams() : 0;
}

void omp_set_num_threads(int count) {
  change([=](Controls &set) { set.wantedThreads = min(uint32_t(count), abi::MaxTeamSize); });
}
int omp_get_max_threads() {
  const uint32_t wanted = controls().wantedThreads;
  return int(wanted ? min(wanted, threadLimit()) : threadLimit());
}

int omp_get_level() { return level(); }
int omp_get_active_level() { return level() > 0 && outermostSize() > 1; }
int omp_in_parallel() { return omp_get_active_level(); }
int omp_in_final() { return threadState().inFinalTask; }
int omp_in_explicit_task() { return threadState().inExplicitTask; }

int omp_get_team_size(int at) {
  if (at < 0 || at > level())
    return -1;
  return at == 1 ? outermostSize() : 1;
}

int omp_get_ancestor_thread_num(int at) {
  const int size = omp_get_team_size(at);
  if (size < 0)
    return -1;
  return size > 1 ? int(machine::thread()) : 0;
}

int omp_get_supported_active_levels() { return 1; }
int omp_get_max_active_levels() { return controls().mayBeActive; }
void omp_set_max_active_levels(int levels) {
  change([=](Controls &set) { set.mayBeActive = levels > 0; });
}
int omp_get_nested() { return 0; }
void omp_set_nested(int) {}
int omp_get_dynamic() { return controls().isDynamic; }
void omp_set_dynamic(int allowed) {
  change([=](Controls &set) { set.isDynamic = allowed != 0; });
}

void omp_set_schedule(int kind, int chunk) {
  change([=](Controls &set) {
    set.scheduleKind = uint8_t(kind);
    set.isMonotonic = kind & Monotonic;
    set.scheduleChunk = chunk > 0 ? chunk : 0;
  });
}

void omp_get_schedule(int *kind, int *chunk) {
  *kind = controls().scheduleKind | (controls().isMonotonic ? Monotonic : 0);
  *chunk = controls().scheduleChunk;
}

int omp_get_cancellation() { return 0; }
int omp_get_max_task_priority() { return 0; }
int omp_get_proc_bind() { return 0; }
int omp_get_num_places() { return 0; }
int omp_get_place_num() { return -1; }
int omp_get_place_num_procs(int) { return 0; }
int omp_get_partition_num_places() { return 0; }

int omp_is_initial_device() { return 0; }
int omp_get_device_num() { return int(__omp_rtl_device_environment.deviceNumber); }
int omp_get_default_device() { return omp_get_device_num(); }
int omp_get_num_devices() { return int(__omp_rtl_device_environment.deviceCount); }
int omp_get_initial_device() { return omp_get_num_devices(); }

double omp_get_wtime() { return machine::seconds(); }
double omp_get_wtick() { return 1e-9; }
}
