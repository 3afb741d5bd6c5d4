// Writes a rule for make, with the quoting that make and ninja both read.
#include "driver/options/MakeRule.h"

#include "frontend/preprocess/Preprocessor.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

std::string quoteForMake(llvm::StringRef path) {
  std::string quoted;
  for (char character : path) {
    if (character == ' ' || character == '\t' || character == '#')
      quoted += '\\';
    else if (character == '$')
      quoted += '$';
    quoted += character;
  }
  return quoted;
}

std::string makeRule(const DependencyOptions &options, llvm::StringRef object,
                     llvm::StringRef source, llvm::ArrayRef<Dependency> headers) {
  std::string rule =
      options.targets.empty() ? quoteForMake(object) : llvm::join(options.targets, " ");
  rule += source == "-" ? ":" : ": " + quoteForMake(source);
  std::string emptyRules;
  for (const Dependency &header : headers) {
    if (header.isSystemHeader && !options.withSystemHeaders)
      continue;
    rule += " \\\n  " + quoteForMake(header.path);
    if (options.withEmptyRules)
      emptyRules += quoteForMake(header.path) + ":\n";
  }
  return rule + "\n" + emptyRules;
}

} // namespace ompc
