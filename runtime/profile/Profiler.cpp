// The profiler starts and ends here. The host runtime tells it of each directive, and the simulator
// asks it, on the same thread, whether to measure the launch that follows.
#include "host/Events.h"
#include "profile/Meter.h"
#include "profile/Profile.h"
#include "support/Format.h"
#include "support/Report.h"

#include <dlfcn.h>
#include <set>
#include <unistd.h>
#include <utility>

namespace ompc::profile {
namespace {

/// What OMPC_PROFILE says.
struct Settings {
  Settings();
  bool chooses(const KernelProfile &kernel) const;

  std::vector<std::string> files, kernels;
  uint64_t launches = UINT64_MAX;
  bool stops = false;
};

Settings::Settings() {
  for (const std::string &word : wordsOf("OMPC_PROFILE")) {
    if (word.ends_with(".json") || word.ends_with(".html"))
      files.push_back(word);
    else if (word.starts_with("kernel="))
      kernels.push_back(word.substr(word.find('=') + 1));
    else if (word == "stop")
      stops = true;
    else if ((launches = numberIn(word, "launches=").value_or(0)) == 0)
      stop(
          format("ompc: error: OMPC_PROFILE has the word '{}'\nnote: give it NAME.json, NAME.html, "
                 "kernel=FUNCTION, kernel=LINE, launches=NUMBER or stop, with commas between them",
                 word));
  }
  if (stops && launches == UINT64_MAX)
    launches = 1;
}

bool Settings::chooses(const KernelProfile &kernel) const {
  const std::string place = format("/{}:{}", kernel.where.file, kernel.where.line);
  return kernel.measured < launches &&
         (kernels.empty() || std::ranges::any_of(
                                 kernels,
                                 [&](const std::string &name) {
                                   return name == kernel.function || place.ends_with(':' + name) ||
                                          place.ends_with('/' + name);
                                 }));
}

Where whereOf(const abi::Ident *directive) {
  const Place place(directive);
  return {place.file, place.line, place.column};
}

/// The launch that this thread is making.
thread_local struct Pending {
  KernelProfile *kernel;
  Shape shape;
  Meter *meter;
} pending;

class Profiler final : public HostObserver {
public:
  simulator::MakeObserver measure(const simulator::Launch &launch);
  void report();

private:
  void willLaunch(const Construct &construct, const abi::OffloadArrays &,
                  LaunchShape shape) override;
  void launched(const Construct &, LaunchShape, Clock::time_point) override;
  void willUpdate(const Construct &construct, const MapEntry &entry) override {
    const std::lock_guard lock(mutex);
    profile.transfers[{whereOf(construct.place), Place::ofEntry(entry.name).name}].isUpdate = true;
  }
  void copied(const Construct &construct, const Mapping &, const MapEntry &entry,
              Direction direction, Clock::time_point) override {
    addCopy(whereOf(construct.place), Place::ofEntry(entry.name).name, entry.begin, entry.size,
            direction == Direction::ToDevice);
  }
  void copiedByHand(Device *to, void *, Device *from, const void *, size_t bytes,
                    Clock::time_point) override {
    if (!to != !from)
      addCopy({"omp_target_memcpy"}, "", nullptr, bytes, to);
  }
  void addCopy(Where where, std::string_view item, const char *host, uint64_t bytes,
               bool isToDevice);
  void addEvent(const Event &event) {
    if (profile.events.size() < Profile::MostEvents)
      profile.events.push_back(event);
  }

  const Settings settings;
  const pid_t process = getpid();
  std::mutex mutex;
  Profile profile;
  std::set<std::tuple<const char *, uint64_t, bool>> copiedBefore;
};

void Profiler::willLaunch(const Construct &construct, const abi::OffloadArrays &,
                          LaunchShape shape) {
  const std::lock_guard lock(mutex);
  KernelProfile &kernel = profile.kernels[whereOf(construct.place)];
  kernel.where = whereOf(construct.place);
  kernel.function = Place(construct.place).name;
  kernel.traits = construct.place->kernelTraits;
  kernel.hasNumTeams = shape.hasNumTeams;
  ++kernel.launches;
  pending = {&kernel};
}

simulator::MakeObserver Profiler::measure(const simulator::Launch &launch) {
  const std::lock_guard lock(mutex);
  profile.model = launch.model;
  if (!pending.kernel || !settings.chooses(*pending.kernel))
    return nullptr;
  const simulator::Kernel &code = launch.kernel;
  const uint64_t threads = launch.threads.volume();
  pending.shape = {launch.blocks.volume(),
                   threads,
                   code.sharedBytes,
                   code.registers,
                   code.registersEstimated,
                   launch.model.residentBlocks(threads, code.registers, code.sharedBytes)};
  // A very long loop takes several launches.
  if (!pending.meter)
    pending.meter = new Meter(launch, pending.kernel->where);
  return std::bind_front(&Meter::observer, pending.meter);
}

void Profiler::launched(const Construct &, LaunchShape, Clock::time_point) {
  endProgress();
  const auto [kernel, shape, measuring] = std::exchange(pending, {});
  const std::unique_ptr<Meter> meter(measuring);
  std::unique_lock lock(mutex);
  if (!meter) {
    if (kernel->measured)
      addEvent({Event::Kernel, kernel->where, kernel->function,
                profile.model.launchSeconds + kernel->total.seconds / kernel->measured});
    return;
  }
  const Counts counts = meter->finish();
  const Estimate time = estimate(counts, shape, profile.model);
  kernel->add(counts, shape, time);
  addEvent(
      {Event::Kernel, kernel->where, kernel->function, profile.model.launchSeconds + time.seconds});
  const bool isDone = settings.stops && kernel->measured == settings.launches;
  lock.unlock();
  if (isDone) {
    report();
    std::_Exit(EXIT_SUCCESS);
  }
}

void Profiler::addCopy(Where where, std::string_view item, const char *host, uint64_t bytes,
                       bool isToDevice) {
  const std::lock_guard lock(mutex);
  Transfer &transfer = profile.transfers[{where, item}];
  transfer.where = where;
  transfer.item = item;
  ++transfer.copies;
  (isToDevice ? transfer.goesTo : transfer.comesFrom) = true;
  transfer.bytes += bytes;
  const double seconds = profile.copySeconds(1, bytes);
  if (host && !copiedBefore.emplace(host, bytes, isToDevice).second)
    transfer.repeatedSeconds += seconds;
  addEvent({isToDevice ? Event::ToDevice : Event::FromDevice, where, item, seconds});
}

void Profiler::report() {
  if (getpid() != process)
    return;
  const std::lock_guard lock(mutex);
  std::fflush(nullptr);
  warn(asText(profile));
  for (const std::string &file : settings.files)
    writeReport(file, file.ends_with(".json") ? asJson(profile) : asPage(profile));
}

Profiler *profiler;

[[gnu::destructor(102)]] void finish() {
  if (profiler)
    profiler->report();
}

} // namespace

/// Each program or library that was built with --profile calls this before all else.
extern "C" void __ompc_profile_start() {
  if (profiler)
    return;
  void *simulator = dlopen(besideRuntime(SimulatorFile).c_str(), RTLD_NOW);
  if (!simulator)
    stop(format("ompc: error: cannot start the simulator: {}", dlerror()));
  reinterpret_cast<void (*)(simulator::ObserversFor *)>(dlsym(simulator, "ompcSimulatorObserve"))(
      [](const simulator::Launch &launch) { return profiler->measure(launch); });
  toolNeedsSimulator = true;
  hostObservers().push_back(profiler = new Profiler);
}

} // namespace ompc::profile
