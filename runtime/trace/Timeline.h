// A file of steps in Chrome's trace event format, which Perfetto opens.
#pragma once

#include "trace/Step.h"

namespace ompc::trace {

class Timeline {
public:
  /// Ends the program if the file cannot be written.
  explicit Timeline(std::string path);

  /// On the track of the calling thread.
  void add(const Step &step);

private:
  bool append(const std::string &text);
  std::string complaint() const;

  const std::string path;
  const Clock::time_point origin = Clock::now();
  int file;
  uint64_t length = 0;
  bool hasFailed = false;
};

} // namespace ompc::trace
