// What the plan grants, and each thing that stands in the way.
#include "ParsedUnit.h"

#include "frontend/plan/Plans.h"

using namespace ompc;

namespace {

struct Case {
  const char *clauses, *code;
  /// A part of the obstacle's text. It is empty if the liberty is granted.
  llvm::StringRef obstacle;
};

constexpr const char *Prelude = R"(
int omp_get_team_num(void), printf(const char *, ...), own(int);
double sqrt(double), omp_get_wtime(void);
void *memset(void *, int, unsigned long), release(int *);
struct pair { int first, second; } make(void);
#pragma omp declare reduction(both : struct pair : omp_out.first += omp_in.first)
int global;
void f(int n, int *p, int x, int *q, volatile int v, int (*g)(void), struct pair s, float sum,
       unsigned long allocator) {
  int a[8];
)";

/// The first obstacle to a liberty of that kind in the device's code.
std::string obstacleTo(Liberty::Kind kind, const std::string &code, const PlanOptions &options) {
  ParsedUnit parsed(Prelude + code + "\n}");
  std::string messages;
  llvm::raw_string_ostream out(messages);
  Diagnostics diagnostics(parsed.sources, out);
  const Plans plans(parsed.unit, options, diagnostics);
  REQUIRE_MESSAGE(!diagnostics.hasErrors(), messages);
  const RegionPlan *target = plans.targets.front()->onDevice;
  std::vector<const RegionPlan *> leaves{target};
  llvm::append_range(leaves, target->uses.regions);
  std::string found = "never considered";
  for (const RegionPlan *leaf : leaves)
    for (const Liberty &liberty : leaf->liberties)
      if (liberty.kind == kind && !(found = liberty.obstacle).empty())
        return found;
  return found;
}

/// The first case is one that is granted, unless its switch is off.
void check(Liberty::Kind kind, Optimization itsSwitch, const std::string &directive,
           const std::string &loop, std::initializer_list<Case> cases) {
  const auto codeOf = [&](const Case &each) {
    return "#pragma omp " + directive + " " + each.clauses + "\n" + loop + "{\n" + each.code +
           "\n}";
  };
  using enum abi::Capacity::Kind;
  const bool isForCpu = kind == Liberty::Independence || kind == Liberty::Simd;
  PlanOptions options{.machine = isForCpu ? Cpu : Gpu};
  for (const Case &each : cases) {
    INFO(codeOf(each));
    const std::string found = obstacleTo(kind, codeOf(each), options);
    CHECK_MESSAGE(
        (each.obstacle.empty() ? found.empty() : llvm::StringRef(found).contains(each.obstacle)),
        found);
  }
  options.optimizations.disable(itsSwitch);
  CHECK(llvm::StringRef(obstacleTo(kind, codeOf(*cases.begin()), options)).contains("switched"));
}

const std::string Flat = "target teams distribute parallel for";
const std::string Loop = "for (int i = 0; i < n; i++) ";

} // namespace

// clang-format off
TEST_CASE("liberty: iterations are dealt freely unless a program could tell") {
  check(Liberty::Dealing, Optimization::Flat, Flat, Loop, {
    {"schedule(static)", "p[i] = x;", ""},
    {"firstprivate(x)", "p[i] = x++;", ""},
    {"schedule(static) firstprivate(x)", "p[i] = x;", ""},
    {"schedule(static) reduction(+ : x)", "x += p[i];", ""},
    {"schedule(static) private(x)", "x = i; p[i] = x;", ""},
    {"schedule(static) private(x)", "for (x = 0; x < 2; x++) p[i] += x;", ""},
    {"schedule(static) firstprivate(x)", "p[i] = x++;", "'x' may carry"},
    {"schedule(runtime) firstprivate(x)", "x = x + 1;", "'x' may carry"},
    {"dist_schedule(static) firstprivate(x)", "x += 1;", "'x' may carry"},
    {"schedule(static) firstprivate(x)", "if (i % 2) x = i; p[i] = x;", "'x' may carry"},
    {"schedule(static) firstprivate(x)", "if (i) goto use; x = 1; use: p[i] = x;", "'x' may carry"},
    {"schedule(static) firstprivate(x)", "int *at = &x; x = 1; *at += 1;", "'x' may carry"}});
}

TEST_CASE("liberty: a flat kernel's iterations are independent if no thread keeps anything") {
  check(Liberty::Independence, Optimization::Independence, Flat, Loop, {
    {"reduction(+ : x)", "x += p[i];", ""},
    {"firstprivate(a)", "p[i] = a[1];", ""},
    {"private(x)", "x = i; p[i] = x;", ""},
    {"num_teams(128) thread_limit(64) schedule(static)", "p[i] = 1;", ""},
    {"schedule(static, 4)", "p[i] = 1;", "'schedule'"},
    {"thread_limit(x)", "p[i] = 1;", "'thread_limit'"},
    {"thread_limit(1)", "p[i] = 1;", "'thread_limit'"},
    {"num_threads(1)", "p[i] = 1;", "'num_threads'"},
    {"if(parallel : x)", "p[i] = 1;", "'if'"},
    {"reduction(+ : a)", "a[p[i]]++;", "one copy of 'a'"},
    {"reduction(+ : q[0 : 4])", "q[p[i]]++;", "one copy of 'q'"},
    {"reduction(both : s)", "s.first++;", "one copy of 's'"},
    {"firstprivate(x)", "p[i] = x++;", "'x' may carry"}});
}

TEST_CASE("liberty: a simd loop needs no proof if each lane has only registers") {
  check(Liberty::Simd, Optimization::Independence, "target simd", Loop, {
    {"reduction(+ : sum)", "int k = p[i]; sum += sqrt(k);", ""},
    {"if(simd : x)", "p[i] = 1;", "'if'"},
    {"reduction(+ : a)", "a[p[i]]++;", "one copy of 'a'"},
    {"", "int two[2] = {i, n}; p[i] = two[x];", "'two' is in memory"},
    {"", "int k = i, *at = &k; p[i] = *at;", "'k' is in memory"},
    {"private(x) allocate(allocator : x)", "x = i; p[i] = x;", "'x' is in memory"},
    {"", "p[i] = own(i);", "a function that it calls"},
    {"", "p[i] = (int[]){i, n}[x];", "may need memory"},
    {"", "p[i] = (x ? s : s).first;", "may need memory"},
    {"", "p[i] = *(int *)__builtin_alloca(4);", "may need memory"},
    {"", "#pragma omp atomic\np[0]++;", "may need memory"}});
}

TEST_CASE("liberty: all threads repeat serial code if they agree, and each write has one place") {
  check(Liberty::Spmdization, Optimization::Spmdization, "target teams", "#define FORK _Pragma(\"omp parallel\") p[1] = 1;\n", {
    {"", "int b[2], *at = b; at[n] = own(x); p[0] = b[0]; FORK", ""},
    {"", "int b[2]; memset(b, 0, 8); p[0] = b + 1 - b; FORK", ""},
    {"", "#pragma omp atomic capture\nx = p[0] += 1;\nFORK", ""},
    {"", "int b[2], *at = n ? b : p; at[0] = 1; FORK", "stores or chooses"},
    {"", "int b[2], *at; at = b; FORK", "stores or chooses"},
    {"", "int b[2], *all[] = {b}; FORK", "stores or chooses"},
    {"", "int b[2]; long at = (long)b; FORK", "stores or chooses"},
    {"", "int b[2], *at = b; at++; FORK", "may change 'at'"},
    {"", "int b[2], *at = b, **to = &at; FORK", "may change 'at'"},
    {"", "p[0] = *(volatile int *)q; FORK", "another value"},
    {"", "*(_Atomic int *)q += 1; FORK", "volatile or atomic"},
    {"", "#pragma omp atomic read\nx = p[0];\nFORK", "another value"},
    {"", "#pragma omp atomic capture\nx = p[0] *= 2;\nFORK", "another value"},
    {"", "int k;\n#pragma omp atomic\nk++;\nFORK", "may be to a local"},
    {"", "p[0] = omp_get_wtime(); FORK", "'omp_get_wtime'"},
    {"", "g(); FORK", "through a pointer"},
    {"", "q = __builtin_alloca(4); FORK", "this builtin"},
    {"", "__attribute__((cleanup(release))) int k; FORK", "cleanup"},
    {"private(x) allocate(allocator : x)", "x = 1; FORK", "has an allocator"}});
  check(Liberty::Spmdization, Optimization::Spmdization, "target", "", {
    {"", "p[0] = 1;\n#pragma omp parallel\np[1] = 1;", ""},
    {"", "#pragma omp critical\np[0]++;\n#pragma omp parallel\np[1] = 1;", "this 'critical'"}});
}

TEST_CASE("liberty: a shared scalar is passed by value if nothing can change it") {
  check(Liberty::ByValue, Optimization::ByValue, "target parallel", "", {
    {"", "p[0] = x;", ""},
    {"reduction(+ : q[0 : 4])", "q[1]++;", ""},
    {"", "x = 1;", "changes it"},
    {"", "release(&x);", "address is taken"},
    {"", "p[0] = v;", "volatile"},
    {"", "p[0] = global;", "static"}});
}

TEST_CASE("liberty: the host works out a bound that is harmless, from values that it has") {
  check(Liberty::HostBound, Optimization::HostBounds, "target", "", {
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n / 2 + s.first; i++);", ""},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n / x; i++);", "might fault"},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < *p; i++);", "might fault"},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < own(n); i++);", "might fault"},
    {"has_device_addr(n)", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n; i++);", "only the device"}});
}

TEST_CASE("liberty: the host cuts a loop into slabs if it has the bounds, and a copy can restart") {
  check(Liberty::Slabs, Optimization::Slabs, Flat, Loop, {
    {"reduction(+ : x)", "x += p[i];", ""},
    {"map(n)", "p[i] = 1;", "other bounds"},
    {"schedule(static, 4)", "p[i] = 1;", "chunks"},
    {"firstprivate(x)", "p[i] = x++;", "'x' may carry"}});
  check(Liberty::NoLoop, Optimization::NoLoop, Flat, Loop, {
    {"thread_limit(64)", "p[i] = 1;", ""},
    {"num_teams(4)", "p[i] = 1;", "number of teams"},
    {"reduction(+ : x)", "x += p[i];", "result to combine"}});
}

TEST_CASE("liberty: pointers are distinct if the launcher sees all that the kernel reaches") {
  check(Liberty::DistinctPointers, Optimization::DistinctPointers, Flat, Loop + "for (int k = 0; k < n; k++)", {
    {"", "p[i] += q[k];", ""},
    {"", "int *row = q + k; p[i] += sqrt(row[i]);", ""},
    {"", "#pragma omp atomic\np[k] += q[i];", "atomics"},
    {"", "__atomic_fetch_add(p + k, q[i], 0);", "built-in"},
    {"", "((_Atomic int *)p)[k] += q[i];", "atomics"},
    {"", "__attribute__((assume(\"omp_no_openmp\"))) int other(int); p[i] += other(q[k]);", "another file"},
    {"", "p[i] += ((volatile int *)q)[k];", "volatile"},
    {"", "p[i] += ((int **)q)[k][0];", "from memory"},
    {"", "p[i] += *(int *)(long)q[k];", "from a number"},
    {"reduction(both : s)", "p[i] += q[k];", "declared reduction"}});
}
// clang-format on
