// Reads libomp's location strings, and writes the runtime's messages.
#include "support/Report.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace ompc {

Place::Place(const abi::Ident *ident) : Place(ofEntry(ident ? ident->place : nullptr)) {
  std::swap(file, name);
}

Place Place::ofEntry(const char *name) {
  // ";first;second;line;column;;", where the compiler lets no field hold a semicolon.
  std::string_view rest = name ? name + 1 : "unknown;unknown;0;0;;";
  const auto next = [&] {
    const std::string_view field = rest.substr(0, rest.find(';'));
    rest.remove_prefix(field.size() + 1);
    return field;
  };
  Place place;
  place.name = next();
  place.file = next();
  place.line = std::atoi(next().data());
  place.column = std::atoi(next().data());
  return place;
}

std::string Place::text() const {
  return std::string(file) + ':' + std::to_string(line) + ':' + std::to_string(column);
}

void warn(const std::string &message) { std::fprintf(stderr, "%s\n", message.c_str()); }

void stop(const std::string &message) {
  // Several teams may fail at once. The first speaks, and the rest wait here for the end.
  static std::mutex lastWord;
  lastWord.lock();
  std::fflush(stdout);
  warn(message);
  std::_Exit(EXIT_FAILURE);
}

} // namespace ompc
