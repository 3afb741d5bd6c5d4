// Happens-before on the device.
//
// Teams take turns, so the time of a stamp tells its team. A barrier orders all that the team did
// before it, so its time is all that must be kept of it. Only locks and atomics need vector clocks.
#pragma once

#include "check/TargetTasks.h"

#include <unordered_map>

namespace ompc::check {

/// The time in which one team had the turn, or in which a `nowait` directive copied data.
struct Stint {
  /// "thread 3 of team 1"
  std::string describe(uint32_t thread) const;

  Time start = 0, end = UINT64_MAX;
  /// 0 for a copy.
  uint64_t launch = 0;
  uint32_t team = 0;
  /// The thread that runs a generic kernel's serial code.
  uint32_t mainThread = UINT32_MAX;
  TaskPointer task;
};

class Timeline {
public:
  Time tick() { return ++now; }
  Time begin(Stint stint);
  void end() { stints.back().end = tick(); }
  Time addTransfer(const TaskPointer &task);
  /// Null if all that happened then is over for everyone.
  const Stint *at(Time time) const;

  uint64_t beginLaunch();
  void endLaunch();

private:
  Time now = 0;
  uint64_t launches = 0, runningLaunches = 0;
  std::vector<Stint> stints;
};

/// How far a thread knows that others have got.
struct VectorClock {
  void join(const VectorClock &other);

  /// For each thread of its team.
  std::vector<Time> threads;
  /// One time for all other teams, which errs towards silence and keeps the clock small.
  Time otherTeams = 0;
};

/// What the teams of a launch share.
struct LaunchOrder {
  /// What was released at an atomic variable.
  struct Release {
    uint32_t team;
    VectorClock clock;
    Time time;
  };

  uint64_t number;
  /// All that is older comes before the launch.
  Time horizon;
  bool overlapsTasks;
  TaskPointer task;
  std::unordered_map<const void *, Release> atomics;
};

class TeamOrder {
public:
  TeamOrder(LaunchOrder &launch, uint32_t team, uint32_t mainThread, const uint32_t &runningThread);
  /// For when it gets the turn, and gives it up.
  void resume();
  void suspend();

  /// Whether the access comes before what the running thread does now.
  bool follows(Stamp earlier) const;
  /// True only if `follows` is. While `isPlain`, the two agree.
  bool plainlyFollows(Stamp earlier) const {
    return earlier < horizon ||
           (earlier >= stintStart && (earlier < lastBarrier || earlier.thread() == thread));
  }
  Stamp stamp(uint64_t signature) const { return now.by(thread, signature); }

  void passBarrier();
  void lock(const void *address);
  void unlock(const void *address);
  void flush();
  void acquire(const void *atomic);
  /// A relaxed write releases too, once the thread has flushed.
  void release(const void *atomic, bool isRelaxed);

  bool isPlain = true;
  /// The one that is running.
  const uint32_t &thread;
  Stint stint;

private:
  struct Thread {
    VectorClock clock;
    bool hasFlushed = false;
  };

  Thread &me();
  void releaseInto(VectorClock &clock);

  Stamp horizon, stintStart, lastBarrier, now;
  LaunchOrder &launch;
  /// As many as have needed one.
  std::vector<Thread> threads;
  /// What all its threads know of other teams, since a barrier.
  Time otherTeams = 0;
  /// Each team has its own, since a lock orders only a contention group (OpenMP 5.2, 15.2).
  std::unordered_map<const void *, VectorClock> locks;
};

} // namespace ompc::check
