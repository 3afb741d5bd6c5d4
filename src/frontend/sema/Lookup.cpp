// Name look-up, and the hints for a name that is missing.
#include "frontend/sema/Lookup.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

Scope::Scope(Sema &sema) : sema(sema) {
  sema.names.push();
  sema.tags.push();
  sema.openmpNames.push();
}

Scope::~Scope() {
  sema.names.pop();
  sema.tags.pop();
  sema.openmpNames.pop();
}

void Scope::adviseOnUnusedVariables() const {
  // The use may have been in code that was refused.
  if (sema.failures > 0)
    return;
  for (const auto &entry : sema.names.innermost()) {
    auto *variable = dyn_cast_if_present<VarDecl>(entry.value.decl);
    if (variable && !entry.value.isUsed && !variable->isParameter &&
        variable->linkage == Linkage::None)
      sema.diagnostics.advise("unused-variable"_id, variable->range, "'{0}' is never used",
                              variable->name);
  }
}

Decl *lookUp(Sema &sema, Name name) {
  Binding *binding = sema.names.find(name.text);
  if (!binding && sema.excusedNames.insert(name.text).second)
    throw sema.error("undeclared-name"_id, name.range, "'{0}' is not declared{1}", name.text,
                     adviceOnUnknownName(sema, name.text));
  if (!binding || !binding->decl)
    throw Reported{};
  binding->isUsed = true;
  return binding->decl;
}

Reported refuseDoubleMeaning(Sema &sema, Name name) {
  if (sema.diagnostics.hasErrors())
    return {};
  return sema.error("used-in-own-declaration"_id, name.range,
                    "'{0}' cannot be used here, in the middle of its own declaration", name.text);
}

void poison(Sema &sema, llvm::StringRef name) {
  if (!name.empty() && !sema.names.findInInnermost(name))
    sema.names.bind(name, {});
}

static llvm::StringRef headerThatDeclares(llvm::StringRef name) {
  static constexpr std::pair<const char *, const char *> Headers[] = {
      {"stdio.h", "printf fprintf sprintf snprintf scanf fscanf sscanf puts fputs putchar getchar "
                  "fgets fopen fclose fread fwrite fflush perror FILE stdin stdout stderr EOF"},
      {"stdlib.h", "malloc calloc realloc aligned_alloc free exit abort atoi atol atof strtol "
                   "strtod rand srand qsort bsearch abs labs getenv RAND_MAX EXIT_SUCCESS "
                   "EXIT_FAILURE"},
      {"string.h", "memcpy memmove memset memcmp strlen strcpy strncpy strcat strcmp strncmp "
                   "strchr strrchr strstr strtok strdup strerror"},
      {"math.h", "sqrt sqrtf pow powf exp expf log logf sin sinf cos cosf tan atan atan2 fabs "
                 "fabsf floor ceil round fmin fmax fmod isnan M_PI INFINITY NAN"},
      {"stddef.h", "NULL size_t ptrdiff_t offsetof"},
      {"stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t "
                   "uintptr_t SIZE_MAX INT32_MAX INT64_MAX UINT32_MAX UINT64_MAX"},
      {"limits.h", "CHAR_BIT INT_MIN INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX"},
      {"float.h", "FLT_MIN FLT_MAX FLT_EPSILON DBL_MIN DBL_MAX DBL_EPSILON"},
      {"ctype.h", "isalpha isalnum isdigit isspace isupper islower toupper tolower"},
      {"stdarg.h", "va_list va_start va_arg va_end"},
      {"time.h", "time_t clock_t clock_gettime CLOCKS_PER_SEC"},
      {"assert.h", "assert"},
      {"errno.h", "errno"},
      {"unistd.h", "sleep usleep getpid getopt"},
      {"omp.h", "omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_set_num_threads "
                "omp_get_team_num omp_get_num_teams omp_get_wtime omp_is_initial_device "
                "omp_get_num_devices omp_get_default_device omp_target_alloc omp_lock_t"}};
  for (auto [header, names] : Headers)
    if (llvm::is_contained(llvm::split(names, ' '), name))
      return header;
  return {};
}

std::string adviceOnUnknownName(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates) {
  if (llvm::StringRef header = headerThatDeclares(name); !header.empty())
    return ("; add '#include <" + header + ">'").str();
  return didYouMean(name, candidates);
}

std::string adviceOnUnknownName(const Sema &sema, llvm::StringRef name) {
  std::vector<llvm::StringRef> candidates;
  for (const auto &entry : llvm::reverse(sema.names.all()))
    candidates.push_back(entry.name);
  // A misspelt keyword before a parenthesis looks like a call.
  candidates.insert(candidates.end(), {"while", "switch", "return", "sizeof", "break", "continue"});
  return adviceOnUnknownName(name, candidates);
}

} // namespace ompc
