// What a file that was built with --profile tells runtime/profile of its source. Every field is a
// word, so that the compiler can lay these out as plain lists.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// Why the lanes of a warp may be far apart at an access, as far as the source tells.
enum class Spread : uint64_t {
  Unknown,
  Schedule, // neighbouring iterations are neighbours in memory, but do not go to neighbouring lanes
  Member,   // it takes one member from each of a row of structs
  Swap,     // all accesses would be contiguous if the lanes differed in `other`
  Tile,     // this one would, and others would then not be
  InnerLoop, // it is contiguous along `other`, whose loop each thread runs whole
};

/// An access that the user wrote, or a directive.
struct ProfileSite {
  const char *file;
  uint64_t line, column, length;
  /// The array or variable, or the directive's name.
  const char *name;
  /// The loop variable in which neighbouring threads differ. It is empty if it is not known.
  const char *counter;
  Spread spread;
  /// Another loop's variable, or the member.
  const char *other;
  /// The elements in the last dimension of an array that has several, and else 0.
  uint64_t rowLength;
  uint64_t isElement, isDirective;
};

struct ProfileSource {
  const char *file, *text;
};

} // namespace ompc::abi

/// A constructor of each file calls this.
extern "C" void __ompc_profile_file(const ompc::abi::ProfileSite *sites, uint64_t siteCount,
                                    const ompc::abi::ProfileSource *sources, uint64_t sourceCount);
