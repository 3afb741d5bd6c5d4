// The decisions in region plans: a kernel's shape, and how each variable gets to the device.
#include "ParsedUnit.h"

#include "abi/Maps.h"
#include "frontend/plan/Plans.h"

using namespace ompc;

namespace {

/// The kernel of `#pragma omp <directive>` and a statement, in a function with a few variables.
struct PlannedKernel {
  PlannedKernel(const std::string &directive, const std::string &statement)
      : parsed(
            "int omp_get_thread_num(void), elsewhere(int); double sqrt(double);\n"
            "static int here(int x) { return x + 1; }\n"
            "void f(int n, int *p, int sum) { int a[8]; const int fixed[2] = {0};\n#pragma omp " +
            directive + "\n" + statement + "\n}") {
    REQUIRE_FALSE(diagnostics.hasErrors());
  }

  const RegionPlan &target() const { return *plans.targets.front()->onDevice; }

  Sharing sharingOf(llvm::StringRef name) const {
    return llvm::find_if(target().variables, [&](auto &v) { return v.variable->name == name; })
        ->sharing;
  }

  uint64_t mapTypeOf(llvm::StringRef name) const {
    return llvm::find_if(target().maps, [&](auto &map) { return map.variable->name == name; })
        ->type;
  }

  ParsedUnit parsed;
  Diagnostics diagnostics{parsed.sources, llvm::errs()};
  Plans plans{parsed.unit, {}, diagnostics};
};

KernelShape shapeOf(const std::string &directive, const std::string &body) {
  return PlannedKernel(directive, "for (int i = 0; i < n; i++) {\n" + body + "\n}")
      .target()
      .kernel->shape;
}

const std::string Combined = "target teams distribute parallel for";

} // namespace

TEST_CASE("a loop is flat if nothing in it can tell its threads apart") {
  CHECK(shapeOf(Combined, "p[i] = sqrt(here(i));") == KernelShape::Flat);
  CHECK(shapeOf(Combined + " reduction(+: sum) schedule(dynamic, 4)", "sum += i;") ==
        KernelShape::Flat);
  CHECK(shapeOf(Combined, "#pragma omp atomic\n p[0]++;") == KernelShape::Flat);
  CHECK(shapeOf("target\n#pragma omp teams\n#pragma omp loop", "p[i] = 0;") == KernelShape::Flat);
  CHECK(shapeOf("target parallel for", "p[i] = 0;") == KernelShape::Flat);
}

TEST_CASE("a loop that needs its team's state is SPMD") {
  CHECK(shapeOf(Combined, "p[i] = omp_get_thread_num();") == KernelShape::Spmd);
  CHECK(shapeOf(Combined, "p[i] = elsewhere(i);") == KernelShape::Spmd);
  CHECK(shapeOf(Combined, "#pragma omp critical\n p[0]++;") == KernelShape::Spmd);
  CHECK(shapeOf(Combined + " dist_schedule(static, 4)", "p[i] = 0;") == KernelShape::Spmd);
}

TEST_CASE("serial code, or a team's variable that its threads change, makes a kernel generic") {
  CHECK(shapeOf("target teams distribute", "p[i] = 0;") == KernelShape::Generic);
  CHECK(shapeOf("target teams distribute", "#pragma omp parallel\n p[i] = 0;") ==
        KernelShape::Generic);
  CHECK(shapeOf("target parallel for", "#pragma omp critical\n sum++;") == KernelShape::Generic);
}

TEST_CASE("the implicit rules map aggregates, copy scalars and translate pointers") {
  const PlannedKernel kernel("target", "p[0] = a[0] + n + fixed[1];");
  CHECK(kernel.sharingOf("n") == Sharing::FirstPrivate);
  CHECK(kernel.sharingOf("p") == Sharing::TranslatedPointer);
  CHECK(kernel.mapTypeOf("a") == (abi::To | abi::From | abi::Implicit));
  CHECK(kernel.mapTypeOf("fixed") == (abi::To | abi::Implicit));
}

TEST_CASE("defaultmap and reduction change the implicit rules") {
  const PlannedKernel kernel("target parallel defaultmap(to: scalar) reduction(+: sum)",
                             "sum += n;");
  CHECK(kernel.mapTypeOf("n") == (abi::To | abi::Implicit));
  CHECK(kernel.mapTypeOf("sum") == (abi::To | abi::From));
}
