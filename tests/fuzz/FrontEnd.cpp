// libFuzzer's target: takes any bytes through the preprocessor, the parser, semantic analysis and
// the region plans. Every input must end in plans or in an error that the user can read.
#include "frontend/parse/Parse.h"
#include "frontend/plan/Plans.h"
#include "frontend/preprocess/Preprocessor.h"

namespace ompc {
namespace {

void analyse(llvm::StringRef text, SourceManager &sources, Diagnostics &diagnostics) {
  PreprocessorOptions options;
  options.standardFolders.clear();
  Preprocessor preprocessor(llvm::MemoryBuffer::getMemBufferCopy(text, "fuzz.c"), options, sources,
                            diagnostics);
  TranslationUnit unit;
  parse(preprocessor, unit, diagnostics);
  if (!diagnostics.hasErrors())
    const Plans plans(unit, {.device = {{"gpu", "nohost"}, {"vgpu"}, {}}}, diagnostics);
}

/// Any exception but these two is a crash.
bool isAbandoned(llvm::StringRef text, SourceManager &sources, Diagnostics &diagnostics) {
  try {
    analyse(text, sources, diagnostics);
    return false;
  } catch (const Fatal &) {
    return true;
  } catch (const Reported &) {
    return true;
  }
}

} // namespace
} // namespace ompc

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  ompc::SourceManager sources;
  ompc::Diagnostics diagnostics(sources, llvm::nulls(), {.allWarnings = true});
  if (ompc::isAbandoned({data, size}, sources, diagnostics) && !diagnostics.hasErrors())
    llvm::report_fatal_error("the front end gave up without a word");
  return 0;
}

/// LLVM's libraries are built without ASan, so they do not unpoison what its headers poison.
/// Recording a long stack for each allocation would take much of the time.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:malloc_context_size=3";
}
