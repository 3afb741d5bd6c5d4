// The groups of options that are large enough for a file of their own.
#pragma once

#include "driver/options/OptionTable.h"
#include "driver/options/Options.h"

namespace ompc {

/// The action of a flag that gives a setting a value.
template <class Setting, class Value = bool> auto set(Setting &setting, Value value = true) {
  return [&setting, value] { setting = value; };
}
/// The actions of options whose value is stored, or added to a list.
inline auto store(std::string &setting) {
  return [&setting](const std::string &value) { setting = value; };
}
inline auto append(std::vector<std::string> &list) {
  return [&list](const std::string &value) { list.push_back(value); };
}

/// Throws Reported, with a suggestion, unless the value is among the choices.
void checkChoice(Diagnostics &diagnostics, llvm::StringRef option, llvm::StringRef value,
                 llvm::ArrayRef<llvm::StringRef> choices);

/// -O, -g, -f and -m.
void addCodegenOptions(OptionTable &table, Options &options, Diagnostics &diagnostics);

/// The features of the host processor that -march= and -m leave switched on.
std::vector<std::string> enabledFeatures(const CodegenOptions &options);

/// Options that other compilers need and that change nothing in what a program means.
void addOptionsWithoutEffect(OptionTable &table);

/// Gathers the devices from the spellings of ompc, clang and gcc. The last two name a maker in one
/// option and a model in another.
class DeviceOptions {
public:
  DeviceOptions(OptionTable &table, Options &options, Diagnostics &diagnostics);

  /// After the last word: picks a model for each maker that was named without one.
  void finish();

private:
  void addDevice(llvm::StringRef name);
  void addMaker(llvm::StringRef triple);
  void addFlags(llvm::StringRef flags);
  void addGccOffload(llvm::StringRef value);

  Options &options;
  Diagnostics &diagnostics;
  std::vector<Target::Kind> makers;
  std::optional<Target> profiled;
};

} // namespace ompc
