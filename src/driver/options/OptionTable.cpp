// CLI11 knows `--name value`, while a C compiler's options read `-O2`, `-std=c11` or `-Idir`. So
// each word is first matched with an option, and rewritten to that option's long form.
#include "driver/options/OptionTable.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <llvm/ADT/StringExtras.h>

namespace ompc {
namespace {

constexpr const char *InputOption = "--input";

/// Lists each option as it is typed, not by its long form.
class CompilerHelp : public CLI::Formatter {
  std::string make_usage(const CLI::App *, std::string) const override {
    return "Usage: ompc [options] file...\n";
  }
  std::string make_option_name(const CLI::Option *option, bool) const override {
    return option->get_option_text();
  }
  std::string make_option_opts(const CLI::Option *) const override { return ""; }
};

} // namespace

OptionTable::OptionTable(Diagnostics &diagnostics, Action onInput)
    : diagnostics(diagnostics),
      app(std::make_unique<CLI::App>("ompc compiles C with OpenMP offload, and is used like cc.")) {
  app->set_help_flag();
  app->formatter(std::make_shared<CompilerHelp>());
  app->get_formatter()->column_width(36);
  app->add_option_function<std::string>(InputOption, onInput)->trigger_on_parse()->group("");
}

OptionTable::~OptionTable() = default;

const OptionTable::Entry &OptionTable::add(llvm::StringRef spelling, Form form) {
  return entries[spelling] = {form, "--x" + llvm::toHex(spelling)};
}

void OptionTable::flag(llvm::StringRef spelling, llvm::StringRef help,
                       std::function<void()> action) {
  app->add_flag_callback(add(spelling, Form::Flag).longName, std::move(action), help.str())
      ->trigger_on_parse()
      ->option_text(spelling.str())
      ->group(help.empty() ? "" : currentGroup);
}

void OptionTable::value(llvm::StringRef usage, llvm::StringRef help, Action action) {
  size_t end = usage.find_first_of(" [=,");
  Form form = usage[end] == ' ' ? Form::JoinedOrSeparate : Form::Joined;
  bool endsInPunctuation = usage[end] == '=' || usage[end] == ',';
  const Entry &entry = add(usage.take_front(end + endsInPunctuation), form);
  app->add_option_function<std::string>(entry.longName, action, help.str())
      ->trigger_on_parse()
      ->option_text(usage.str())
      ->group(help.empty() ? "" : currentGroup);
}

/// The option with the longest spelling that the word begins with.
const llvm::StringMapEntry<OptionTable::Entry> *OptionTable::match(llvm::StringRef word) const {
  constexpr size_t LongestSpelling = 64;
  for (size_t length = std::min(word.size(), LongestSpelling); length > 1; --length) {
    auto found = entries.find(word.take_front(length));
    if (found != entries.end() && (length == word.size() || found->second.form != Form::Flag))
      return &*found;
  }
  return nullptr;
}

Reported OptionTable::reportUnknown(llvm::StringRef word) const {
  std::vector<llvm::StringRef> spellings(entries.keys().begin(), entries.keys().end());
  llvm::sort(spellings);
  size_t equals = word.find('=');
  llvm::StringRef name = equals == llvm::StringRef::npos ? word : word.take_front(equals + 1);
  return diagnostics.error("unknown-option"_id, {}, "unknown option '{0}'{1}", word,
                           didYouMean(name, spellings));
}

void OptionTable::parse(llvm::ArrayRef<std::string> words) {
  std::vector<std::string> longForms;
  while (!words.empty()) {
    llvm::StringRef word = words.consume_front();
    if (!word.starts_with("-") || word == "-") {
      llvm::append_values(longForms, InputOption, word.str());
      continue;
    }
    const auto *option = match(word);
    if (!option) {
      reportUnknown(word);
      continue;
    }

    const auto &[form, longName] = option->second;
    llvm::StringRef value = word.drop_front(option->getKeyLength());
    if (form == Form::JoinedOrSeparate && value.empty()) {
      if (words.empty())
        throw diagnostics.error("missing-option-value"_id, {}, "'{0}' needs a value after it",
                                word);
      value = words.consume_front();
    } else if (word.starts_with("--")) {
      value.consume_front("=");
    }
    longForms.push_back(longName);
    if (form != Form::Flag)
      longForms.push_back(value.str());
  }
  std::ranges::reverse(longForms); // CLI11 takes its words from the back
  app->parse(longForms);
}

std::string OptionTable::help() const { return app->help(); }

} // namespace ompc
