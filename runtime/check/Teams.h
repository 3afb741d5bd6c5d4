// The launch and the team that are being checked.
#pragma once

#include "check/Ordering.h"
#include "vgpu/Team.h"

#include <bitset>
#include <set>

namespace ompc::check {

/// Lives on from the moment before a launch until it is over.
class CheckedLaunch {
public:
  CheckedLaunch(const Construct &construct, const OffloadArrays &arrays);
  CheckedLaunch(const CheckedLaunch &) = delete;
  ~CheckedLaunch();

  /// The launch that this host thread has announced last.
  static inline thread_local CheckedLaunch *announced;

  /// What only the first team can find out.
  void start(const vgpu::Launch &launch);

  /// Lets the site read without further checks, if the launch never writes the block.
  void openWindow(abi::Site &site, const char *base, Block &block, uint64_t bytes);

  /// The kernel's directive.
  const abi::Ident *const place;
  LaunchOrder order;
  /// The memory that belongs to the device's code: its constants and static variables.
  Range image;
  const bool mayUseHostMemory;
  const int device;

private:
  const OffloadArrays arrays;
  std::vector<BlockPointer> firstPrivates;
  std::set<const Block *> onlyRead;
  std::vector<abi::Site *> windows;
};

struct CheckedTeam {
  /// The one that has the turn.
  static inline CheckedTeam *running;

  const vgpu::Team &team;
  CheckedLaunch &launch;
  TeamOrder order;
  /// Its variables in team-shared memory.
  std::vector<BlockPointer> variables;
  std::bitset<vgpu::Team::MaxThreads> isCombining;
  /// The arrays on its threads' stacks that other functions may reach, each with whether it is
  /// the private copy of a section.
  RangeMap<bool> ownArrays;
};

void observeTeams();

} // namespace ompc::check
