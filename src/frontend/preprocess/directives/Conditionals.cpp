// The DirectiveReader's handling of #if and its kin (C11 6.10.1).
#include "frontend/preprocess/directives/Condition.h"
#include "frontend/preprocess/directives/DirectiveReader.h"

namespace ompc {

using llvm::StringRef;

static bool opensConditional(StringRef name) {
  return llvm::is_contained({"if", "ifdef", "ifndef"}, name);
}

static bool startsAnotherBranch(StringRef name) {
  return llvm::is_contained({"elif", "elifdef", "elifndef", "else"}, name);
}

void DirectiveReader::openConditional(const Token &name, const Line &line) {
  OpenFile &file = files.top();
  if (file.conditionals.size() == limits::ConditionalDepth) {
    diagnostics.error("conditional-nesting-limit"_id, name.range,
                      "conditionals are nested deeper than the limit of {0}",
                      limits::ConditionalDepth);
    throw Fatal();
  }
  if (file.conditionals.empty() && name.text == "ifndef")
    file.guard = line.front().text;
  file.conditionals.push_back({name.range});
  if (!entersBranch(name, line))
    skipBranches();
}

void DirectiveReader::endTakenBranch(const Token &name, const Line &line) {
  if (!entersBranch(name, line))
    skipBranches();
}

void DirectiveReader::closeConditional(const Token &name, const Line &line) {
  innermostConditional(name);
  warnOfExtraTokens(name, line);
  files.top().conditionals.pop_back();
}

Conditional &DirectiveReader::innermostConditional(const Token &name) {
  if (files.top().conditionals.empty())
    throw diagnostics.error("unmatched-conditional"_id, name.range, "#{0} without #if", name.text);
  return files.top().conditionals.back();
}

/// Whether the lines after this #if, #elif or #else are compiled.
bool DirectiveReader::entersBranch(const Token &name, const Line &line) {
  Conditional &conditional = innermostConditional(name);
  if (files.top().conditionals.size() == 1 && startsAnotherBranch(name.text))
    files.top().guard = {};
  if (conditional.elseRange.begin)
    diagnostics.error("branch-after-else"_id, name.range, "#{0} after #else", name.text)
        .note(conditional.elseRange, "the #else is here");
  if (name.text == "else") {
    conditional.elseRange = name.range;
    warnOfExtraTokens(name, line);
  }
  if (conditional.hasTakenBranch)
    return false;
  conditional.hasTakenBranch = name.text == "else" || isTrue(name, line);
  return conditional.hasTakenBranch;
}

/// A malformed condition counts as false.
bool DirectiveReader::isTrue(const Token &name, const Line &line) {
  try {
    if (!name.text.ends_with("def"))
      return evaluateCondition(expander.expandLine(line, true), macros, files, diagnostics);
    checkMacroName(line.front(), diagnostics);
    warnOfExtraTokens(name, llvm::ArrayRef(line).drop_front());
    bool isDefined = macros.find(line.front().text) != nullptr;
    return name.text.ends_with("ndef") ? !isDefined : isDefined;
  } catch (Reported) {
    return false;
  }
}

/// Skips to the branch that is taken, or past the #endif.
void DirectiveReader::skipBranches() {
  const SourceLocation first = scanner().nextLineStart();
  for (size_t depth = 0; scanner().skipToDirective();) {
    Token name = scanner().nextInLine();
    diagnostics.sources.skipped[first.offset] = name.range.begin.offset;
    if (opensConditional(name.text)) {
      ++depth;
    } else if (depth > 0) {
      depth -= name.text == "endif";
    } else if (name.text == "endif") {
      return closeConditional(name, scanner().restOfLine());
    } else if (startsAnotherBranch(name.text)) {
      if (entersBranch(name, scanner().restOfLine()))
        return;
    } else if (name.text == "elseif" || name.text == "elsif") {
      diagnostics.warn("unknown-directives"_id, name.range,
                       "'#{0}' is skipped with the lines around it; did you mean '#elif'?",
                       name.text);
    }
  }
}

} // namespace ompc
