// Options in the spellings of a C compiler, on top of CLI11.
#pragma once

#include "frontend/source/Diagnostics.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <functional>
#include <memory>
#include <string>

namespace CLI {
class App;
}

namespace ompc {

/// Actions run in the order of the command line, so a later option overrides an earlier one.
/// An option without help is accepted but not listed.
class OptionTable {
public:
  using Action = std::function<void(const std::string &value)>;

  /// `onInput` gets each word that is neither an option nor an option's value.
  OptionTable(Diagnostics &diagnostics, Action onInput);
  ~OptionTable();

  /// The heading under which the options that follow are listed.
  void group(std::string heading) { currentGroup = std::move(heading); }

  void flag(llvm::StringRef spelling, llvm::StringRef help, std::function<void()> action);
  /// The usage shows how the value is written. "-o FILE" takes it joined or as the next word;
  /// "-std=NAME" and "-O[LEVEL]" take it joined.
  void value(llvm::StringRef usage, llvm::StringRef help, Action action);

  /// Reports each word that it does not know.
  void parse(llvm::ArrayRef<std::string> words);
  Reported reportUnknown(llvm::StringRef word) const;
  std::string help() const;

private:
  enum class Form { Flag, Joined, JoinedOrSeparate };

  struct Entry {
    Form form;
    std::string longName;
  };

  const Entry &add(llvm::StringRef spelling, Form form);
  const llvm::StringMapEntry<Entry> *match(llvm::StringRef word) const;

  Diagnostics &diagnostics;
  std::unique_ptr<CLI::App> app;
  llvm::StringMap<Entry> entries;
  std::string currentGroup;
};

} // namespace ompc
