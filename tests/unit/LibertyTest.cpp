// What the plan grants, and each thing that stands in the way.
#include "ParsedUnit.h"

#include "frontend/plan/Plans.h"

using namespace ompc;

namespace {

struct Case {
  const char *clauses, *code;
  /// A part of the obstacle's text. It is empty if the liberty is granted.
  llvm::StringRef obstacle;
  bool PlanOptions::*option = nullptr;
};

constexpr const char *Prelude = R"(
int omp_get_team_num(void), printf(const char *, ...), own(int);
double sqrt(double), omp_get_wtime(void);
void *memset(void *, int, unsigned long), release(int *);
struct pair { int first, second; } make(void);
#pragma omp declare reduction(both : struct pair : omp_out.first += omp_in.first)
int global, linked, *same(int *);
#pragma omp declare target link(linked)
struct holder { int *pointer; } hold(int *);
static int twice(int k) { return 2 * k; }
static int first(int **rows) { return rows[0][0]; }
static void bump(int *at) { ++*at; }
static void step(int *at) { *++at = 1; }
void f(int n, int *p, int x, int *q, volatile int v, int (*g)(void), struct pair s, float sum,
       unsigned long allocator, _Atomic int atomic, int *restrict r, int *restrict t) {
  int a[8];
)";

struct Planned {
  Planned(const std::string &code, const PlanOptions &options)
      : parsed(Prelude + code + "\n}"), plans(parsed.unit, options, diagnostics) {
    REQUIRE_MESSAGE(!diagnostics.hasErrors(), messages);
  }
  /// Those of the first kernel, or else of the host's first directive.
  std::vector<const RegionPlan *> leaves() const {
    const RegionPlan *first =
        plans.targets.empty() ? plans.directives.front() : plans.targets.front()->onDevice;
    std::vector<const RegionPlan *> all{first};
    llvm::append_range(all, first->uses.regions);
    return all;
  }

  ParsedUnit parsed;
  std::string messages;
  llvm::raw_string_ostream out{messages};
  Diagnostics diagnostics{parsed.sources, out};
  const Plans plans;
};

/// The first obstacle to a liberty of that kind.
std::string obstacleTo(Liberty::Kind kind, const std::string &code, const PlanOptions &options) {
  const Planned planned(code, options);
  std::string found = "never considered";
  for (const RegionPlan *leaf : planned.leaves())
    for (const Liberty &liberty : leaf->liberties)
      if (liberty.kind == kind && !(found = liberty.obstacle).empty())
        return found;
  for (const auto &[function, range] : planned.leaves().front()->uses.functions)
    if (const Liberty *liberty = planned.plans.spmdizationOf(*function);
        liberty && liberty->kind == kind && !liberty->isGranted())
      return liberty->obstacle;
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
    PlanOptions own = options;
    if (each.option)
      own.*each.option = true;
    const std::string found = obstacleTo(kind, codeOf(each), own);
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
    {"schedule(static) private(x)", "x = i, p[i] = x;", ""},
    {"schedule(static, 1) firstprivate(x)", "p[i] = x++;", ""},
    {"schedule(dynamic) firstprivate(x)", "p[i] = x++;", ""},
    {"schedule(static) firstprivate(x, sum)", "sum = 1; p[i] = x++;", "'x' may carry"},
    {"schedule(static) firstprivate(x)", "i && (x = 1); p[i] = x;", "'x' may carry"},
    {"schedule(static) firstprivate(x)", "for (; p[i];) x = 1; p[i] = x;", "'x' may carry"},
    {"schedule(static) firstprivate(x)", "x = 1; bump(&x);", "'x' may carry"},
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
    {"schedule(static, 1)", "p[i] = 1;", ""},
    {"schedule(static, 1) num_teams(2)", "p[i] = 1;", "'schedule'"},
    {"reduction(+ : sum)", "sum += p[i];", "through a buffer", &PlanOptions::reproducibleSums},
    {"reduction(+ : a[1])", "a[1]++;", "one copy of 'a'"},
    {"private(a)", "a[x] = i; p[i] = a[n];", "'a' may carry"},
    {"", "p[i] = omp_get_team_num();", "never considered"},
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
    {"", "p[i] = s.first + __builtin_expect(x, 0);", ""},
    {"reduction(+ : sum)", "sum += p[i];", "through a buffer", &PlanOptions::reproducibleSums},
    {"", "p[i] = g();", "a function that it calls"},
    {"reduction(+ : a)", "p[i] = 1;", "one copy of 'a'"},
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

TEST_CASE("liberty: a simd loop's lanes do not share what the leaves around it own") {
  check(Liberty::Simd, Optimization::Independence, "target parallel for simd", Loop, {
    {"firstprivate(a)", "p[i] = a[1];", ""},
    {"firstprivate(a)", "a[x] = i;", "'a' may carry"}});
  check(Liberty::Simd, Optimization::Independence, "target parallel reduction(+ : sum)", "", {
    {"", "#pragma omp simd\nfor (int i = 0; i < n; i++) p[i] = 1;\nsum++;", ""},
    {"", "#pragma omp simd\nfor (int i = 0; i < n; i++) p[i] = 1;\nsum++;", "through a buffer", &PlanOptions::reproducibleSums}});
}

TEST_CASE("liberty: all threads repeat serial code if they agree, and each write has one place") {
  check(Liberty::Spmdization, Optimization::Spmdization, "target teams", "#define FORK _Pragma(\"omp parallel\") p[1] = 1;\n", {
    {"", "int b[2], *at = b; at[n] = own(x); p[0] = b[0]; FORK", ""},
    {"", "int b[2]; memset(b, 0, 8); p[0] = b + 1 - b; FORK", ""},
    {"", "#pragma omp atomic capture\nx = p[0] += 1;\nFORK", ""},
    {"", "int b[2], *at = n ? b : p; at[0] = 1; FORK", "stores or chooses"},
    {"", "int b[2]; (void)b; p[0] = (_Bool)b + sqrt(n) + omp_get_team_num(); FORK", ""},
    {"", "int *at; at = &a[0] + 1; at = same(a); static int kept = 1; FORK", ""},
    {"", "int b[2], k = own(b[0]); k++; p[0] = -k; bump(b); FORK", ""},
    {"private(x)", "q = &x; FORK", "stores or chooses"},
    {"", "int b[2]; q = same(b); FORK", "stores or chooses"},
    {"", "int b[2]; p[0] = first((int **)b) + !b; FORK", ""},
    {"", "struct pair own; q = &own.first; FORK", "stores or chooses"},
    {"", "struct { int b[2]; } own; q = (n ? own : own).b; FORK", "stores or chooses"},
    {"", "int b[2]; q = &*b; FORK", "stores or chooses"},
    {"", "step(p); FORK", "may change 'at'"},
    {"", "*(volatile int *)q = 1; FORK", "volatile or atomic"},
    {"", "p[0] = *(_Atomic int *)q; FORK", "another value"},
    {"", "#pragma omp atomic write\np[0] = 1;\nFORK", ""},
    {"", "#pragma omp atomic capture\nsum = *(float *)p += 1;\nFORK", "another value"},
    {"", "#pragma omp atomic capture\nx = *(_Bool *)p += 1;\nFORK", "another value"},
    {"", "#pragma omp atomic capture\nx = p[0] += 0.5;\nFORK", "another value"},
    {"", "#pragma omp atomic\np[0] += g();\nFORK", "through a pointer"},
    {"", "#pragma omp atomic capture\nq[g()] = p[0] += 1;\nFORK", "through a pointer"},
    {"", "#pragma omp parallel num_threads(g())\n;", "through a pointer"},
    {"", "#pragma omp distribute\nfor (int i = 0; i < g(); i++) { FORK }", "through a pointer"},
    {"", "#pragma omp metadirective when(user = {condition(g())} : parallel)\n;", "through a pointer"},
    {"", "#pragma omp metadirective when(user = {condition(n)} : parallel)\ng();", "through a pointer"},
    {"", "int k;\n#pragma omp allocate(k) allocator(allocator)\nFORK", "or an allocator"},
    {"reduction(+ : q[0 : 4])", "int *at; at = q; FORK", "stores or chooses"},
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
    {"device(g())", "p[0] = 1;\n#pragma omp parallel\np[1] = 1;", ""},
    {"", "#pragma omp critical\np[0]++;\n#pragma omp parallel\np[1] = 1;", "this 'critical'"}});
}

TEST_CASE("liberty: a shared scalar is passed by value if nothing can change it") {
  check(Liberty::ByValue, Optimization::ByValue, "target parallel", "", {
    {"", "p[0] = x;", ""},
    {"reduction(+ : q[0 : 4])", "q[1]++;", ""},
    {"", "x = 1;", "changes it"},
    {"", "release(&x);", "address is taken"},
    {"", "p[0] = v;", "volatile"},
    {"", "p[0] = atomic;", "atomic"},
    {"", "p[0] = x;", "the checker", &PlanOptions::sharesLiterally},
    {"", "#pragma omp task\np[0] = x;", ""},
    {"", "p[0] = global;", "static"}});
  check(Liberty::ByValue, Optimization::ByValue, "parallel", "", {
    {"", "p[0] = x;", ""},
    {"", "#pragma omp task\np[0] = x;", "may need the original"},
    {"", "#pragma omp target update to(x)\n", "may need the original"},
    {"", "p[0] = x; }\n#pragma omp task shared(x)\n{ x++;", "another thread"}});
}

TEST_CASE("liberty: the host works out a bound that is harmless, from values that it has") {
  check(Liberty::HostBound, Optimization::HostBounds, "target", "", {
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n / 2 + s.first; i++);", ""},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n / x; i++);", "might fault"},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n % x; i++);", "might fault"},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < (int)(n / sum); i++);", ""},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n; i++) n = 1;", "only the device"},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < *p; i++);", "might fault"},
    {"", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < own(n); i++);", "might fault"},
    {"has_device_addr(n)", "#pragma omp teams distribute parallel for\nfor (int i = 0; i < n; i++);", "only the device"}});
}

TEST_CASE("liberty: the host cuts a loop into slabs if it has the bounds, and a copy can restart") {
  check(Liberty::Slabs, Optimization::Slabs, Flat, Loop, {
    {"reduction(+ : x)", "x += p[i];", ""},
    {"map(n)", "p[i] = 1;", "other bounds"},
    {"reduction(+ : sum)", "sum += p[i];", "rounded only once", &PlanOptions::reproducibleSums},
    {"schedule(static, 4)", "p[i] = 1;", "chunks"},
    {"firstprivate(x)", "p[i] = x++;", "'x' may carry"}});
  check(Liberty::NoLoop, Optimization::NoLoop, Flat, Loop, {
    {"thread_limit(64)", "p[i] = 1;", ""},
    {"num_teams(4)", "p[i] = 1;", "number of teams"},
    {"if(teams : x)", "p[i] = 1;", "number of teams"},
    {"reduction(+ : x)", "x += p[i];", "result to combine"}});
  CHECK(obstacleTo(Liberty::NoLoop, "#pragma omp target parallel for\n" + Loop + ";",
                   {.machine = abi::Capacity::Kind::Gpu}).ends_with("number of teams"));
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
    {"", "p[i] += twice(q[k]) + __builtin_expect(q == (int *)0, 0);", ""},
    {"", "p[i] += first((int **)q);", "from memory"},
    {"map(q)", "p[i] += q[k];", "from memory"},
    {"", "p[i] += *(x ? *(struct holder *)q : *(struct holder *)q).pointer;", "from memory"},
    {"", "p[i] += q[k] + linked;", "through a pointer in memory"},
    {"", "p[i] += q[k];", "the checker", &PlanOptions::sharesLiterally},
    {"", "p[i] += k;", "never considered"},
    {"", "p[i] += *(int *)(long)q[k];", "from a number"},
    {"reduction(both : s)", "p[i] += q[k];", "declared reduction"}});
}

TEST_CASE("liberty: the launcher tests pointers only where a second version can gain") {
  const auto testsPointers = [](const std::string &body) {
    return Planned("#pragma omp " + Flat + "\n" + Loop + body, {}).leaves().front()->kernel->testsPointers;
  };
  CHECK(testsPointers("p[i] = q[i], p[n + i] = q[i];"));
  CHECK_FALSE(testsPointers("{ int k; k = q[i]; p[i] = k; }"));
  CHECK_FALSE(testsPointers("r[i] = t[i], r[n + i] = a[i];"));
  CHECK_FALSE(testsPointers("p[i] = **(int **)q, p[n + i] = 1;"));
}

TEST_CASE("a loop is dealt as its clauses say, and otherwise as suits the machine") {
  using enum abi::Capacity::Kind;
  using enum Dealing;
  const std::string spmd = "target parallel for ordered ";
  const std::tuple<abi::Capacity::Kind, std::string, Dealing> cases[] = {
    {Gpu, "target teams distribute", OneByOne},
    {Gpu, "target teams distribute dist_schedule(static)", Blocks},
    {Gpu, "target teams distribute dist_schedule(static, 2)", WrittenChunks},
    {Gpu, "teams distribute", Blocks},
    {VirtualGpu, "target teams distribute", Blocks},
    {Gpu, spmd, OneByOne},
    {Gpu, spmd + "schedule(static)", Blocks},
    {Gpu, spmd + "schedule(runtime)", RunTimeSchedule},
    {Gpu, spmd + "schedule(static, 2)", WrittenChunks},
    {Gpu, Flat + " schedule(static)", OneByOne},
    {Gpu, Flat + " schedule(runtime)", OneByOne},
    {VirtualGpu, spmd, DeviceDefault},
    {VirtualGpu, spmd + "schedule(dynamic)", OneByOne},
    {VirtualGpu, spmd + "schedule(guided)", OneByOne},
    {Cpu, spmd + "schedule(static, 2)", Blocks},
    {Cpu, Flat + " num_teams(2)", Blocks},
    {Cpu, "target parallel for schedule(static, 1)", WrittenChunks}};
  for (const auto &[machine, directive, dealing] : cases) {
    INFO(directive);
    const Planned planned("#pragma omp " + directive + "\n" + Loop + ";", {.machine = machine});
    CHECK(planned.leaves().front()->innermost().dealing == dealing);
  }
}
// clang-format on
