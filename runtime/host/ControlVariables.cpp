// Starting libomp takes longer than all the rest of a small program. Until it has started, only the
// environment can have set one of its variables.
#include "host/ControlVariables.h"

#include <cstdlib>

extern "C" int __kmpc_global_num_threads(void *place), omp_get_default_device(),
    omp_get_max_teams(), omp_get_teams_thread_limit();

namespace ompc {

static bool mayBeSet() {
  static const bool isInEnvironment =
      std::getenv("OMP_DEFAULT_DEVICE") || std::getenv("OMP_NUM_TEAMS") ||
      std::getenv("OMP_TEAMS_THREAD_LIMIT") || std::getenv("OMP_DISPLAY_ENV");
  return isInEnvironment || __kmpc_global_num_threads(nullptr) > 0;
}

int defaultDevice() { return mayBeSet() ? omp_get_default_device() : 0; }
int teamsWanted() { return mayBeSet() ? omp_get_max_teams() : 0; }
int teamsThreadLimit() { return mayBeSet() ? omp_get_teams_thread_limit() : 0; }

} // namespace ompc
