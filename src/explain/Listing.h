// Generated code as lines of text, each with the place in the source that it came from.
#pragma once

#include "frontend/source/SourceManager.h"

namespace llvm {
class Module;
}

namespace ompc::explain {

struct Listing {
  struct Line {
    std::string text;
    /// Its line is 0 if the code has no place.
    Position origin;
  };

  std::string title;
  /// A sentence on what it shows.
  std::string caption;
  std::vector<Line> lines;
};

// Both leave out the debugging information that they get the places from. The places' file names
// point into the module's context, or into the assembly.
std::vector<Listing::Line> listIr(const llvm::Module &module);
std::vector<Listing::Line> listAssembly(llvm::StringRef assembly);

} // namespace ompc::explain
