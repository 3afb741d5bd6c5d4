// Starting libomp takes longer than all the rest of a small program. Until it has started, only the
// environment can have set one of its variables.
#include "host/ControlVariables.h"

#include <cstdlib>

namespace ompc {

static bool mayBeSet() {
  static const bool isInEnvironment =
      std::getenv("OMP_DEFAULT_DEVICE") || std::getenv("OMP_NUM_TEAMS") ||
      std::getenv("OMP_TEAMS_THREAD_LIMIT") || std::getenv("OMP_DISPLAY_ENV");
  return isInEnvironment || libomp::__kmpc_global_num_threads(nullptr) > 0;
}

int defaultDevice() { return mayBeSet() ? omp_get_default_device() : 0; }
int teamsWanted() { return mayBeSet() ? omp_get_max_teams() : 0; }
int teamsThreadLimit() { return mayBeSet() ? omp_get_teams_thread_limit() : 0; }

TaskControls::TaskControls()
    : threads(omp_get_max_threads()), threadLimit(omp_get_thread_limit()),
      isDynamic(omp_get_dynamic()), activeLevels(omp_get_max_active_levels()),
      device(omp_get_default_device()) {
  omp_get_schedule(&schedule, &chunk);
}

void TaskControls::impose() const {
  omp_set_num_threads(threads);
  libomp::__kmpc_set_thread_limit(nullptr, libomp::__kmpc_global_thread_num(nullptr), threadLimit);
  omp_set_dynamic(isDynamic);
  omp_set_max_active_levels(activeLevels);
  omp_set_default_device(device);
  omp_set_schedule(schedule, chunk);
}

} // namespace ompc
