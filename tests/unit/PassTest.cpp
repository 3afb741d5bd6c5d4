// Runs each pass over its file in tests/passes. A function whose name starts with `keep` must stay
// as it is, and so must a helper. One that starts with `change` must become what NAME.after.ll has.
#include "abi/Kernel.h"
#include "codegen/lanes/IndependentLoops.h"
#include "codegen/machine/Adaptations.h"
#include "codegen/machine/IterationOrder.h"
#include "codegen/machine/NarrowCounters.h"
#include "codegen/machine/SteppedPointers.h"
#include "codegen/pipeline/Passes.h"

#include <doctest/doctest.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/ScopedPrinter.h>
#include <llvm/Support/SourceMgr.h>

#include <fstream>
#include <map>
#include <sstream>

using namespace ompc;

namespace {

std::string contentsOf(const std::string &path) {
  return (std::stringstream() << std::ifstream(path).rdbuf()).str();
}

/// A kernel's attribute, such as "generic", stands for its whole environment.
std::string environmentsFor(llvm::StringRef text) {
  std::string globals = "@ident = constant { i32, i32, i32 } zeroinitializer\n";
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    llvm::SmallVector<llvm::StringRef> parts;
    if (!llvm::Regex("ptx_kernel void @([a-z_]+)").match(line, &parts))
      continue;
    const int mode = line.contains("\"generic\"")  ? abi::Generic
                     : line.contains("\"turned\"") ? abi::GenericTurnedSpmd
                                                   : abi::Spmd;
    const std::string fields = "{ i8, i8, i8, i32, i32, i32, i32, i32, i32 }";
    globals +=
        llvm::formatv("@{0}_kernel_environment = constant {{ {1}, ptr } {{ {1} {{ i8 0, i8 "
                      "0, i8 {2}, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0 }, ptr @ident }\n",
                      parts[1], fields, mode);
  }
  return globals;
}

/// Without the numbers of attributes and metadata, which change with the other functions.
std::string textOf(const llvm::Function &function) {
  std::string text = llvm::to_string(function);
  for (const llvm::Regex number(" ?[#!][0-9]+"); number.match(text);)
    text = number.sub("", text);
  if (const llvm::Attribute obstacle = function.getFnAttribute(ObstacleToLean);
      obstacle.isValid() && !obstacle.getValueAsString().empty())
    text.insert(0, "; not lean: " + obstacle.getValueAsString().str() + "\n");
  for (const llvm::BasicBlock &block : function)
    if (llvm::MDNode *loop = block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
        loop && llvm::findOptionMDForLoopID(loop, "llvm.loop.parallel_accesses"))
      text +=
          "; the accesses of the loop that ends at " + block.getName().str() + " are parallel\n";
  return text;
}

void check(const std::string &name, llvm::function_ref<void(llvm::Module &)> pass) {
  const std::string path = OMPC_TESTS "/passes/" + name, input = contentsOf(path + ".ll");
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const auto module = llvm::parseAssemblyString(input + environmentsFor(input), problem, context);
  REQUIRE_MESSAGE(module, problem.getLineNo(), ": ", problem.getMessage().str());
  std::map<std::string, std::string> before;
  for (const llvm::Function &function : *module)
    if (!function.isDeclaration())
      before[function.getName().str()] = textOf(function);

  pass(*module);
  REQUIRE_FALSE(llvm::verifyModule(*module, &llvm::errs()));
  std::string changed;
  for (const llvm::Function &function : *module) {
    const auto old = before.find(function.getName().str());
    if (old == before.end())
      continue;
    const bool isChanged = textOf(function) != old->second;
    CHECK_MESSAGE(isChanged == old->first.starts_with("change"), textOf(function));
    if (isChanged)
      changed += (changed.empty() ? "" : "\n") + textOf(function);
  }
  if (std::getenv("OMPC_UPDATE_GOLDEN"))
    std::ofstream(path + ".after.ll") << changed;
  CHECK(changed == contentsOf(path + ".after.ll"));
}

template <class Pass> void runOnFunctions(llvm::Module &module) {
  llvm::FunctionAnalysisManager analyses;
  llvm::ModuleAnalysisManager outer;
  llvm::PassBuilder builder;
  builder.registerFunctionAnalyses(analyses);
  analyses.registerPass([&] { return llvm::ModuleAnalysisManagerFunctionProxy(outer); });
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      Pass().run(function, analyses);
}

} // namespace

TEST_CASE("pass: barriers") { check("barriers", removeNeedlessBarriers); }
TEST_CASE("pass: guards") { check("guards", mendGuards); }
TEST_CASE("pass: locals to the stack") { check("locals-to-stack", returnLocalsToStack); }
TEST_CASE("pass: the budget of shared memory") { check("budget", budgetSharedMemory); }
TEST_CASE("pass: temporaries") { check("temporaries", moveSharedTemporaries); }
TEST_CASE("pass: atomics on the stack") { check("stack-atomics", lowerStackAtomics); }
TEST_CASE("pass: independent loops") {
  check("independent-loops", runOnFunctions<IndependentLoopsPass>);
}
TEST_CASE("pass: lanes") { check("lanes", runOnFunctions<IndependentLoopsPass>); }
TEST_CASE("pass: stepped pointers") {
  check("stepped-pointers", runOnFunctions<SteppedPointersPass>);
}
TEST_CASE("pass: the order in an iteration") {
  check("iteration-order", runOnFunctions<KeepIterationOrderPass>);
}
TEST_CASE("pass: narrow counters") {
  check("narrow-counters", runOnFunctions<HideNarrowCountersPass>);
}
TEST_CASE("pass: serial code") {
  check("serial-code", [](llvm::Module &module) { gatherSerialCode(module, {}); });
}
TEST_CASE("pass: lean kernels") {
  check("lean", [](llvm::Module &module) {
    llvm::SMDiagnostic problem;
    const auto runtime = llvm::parseAssemblyString(
        "define ptr @__ompc_own_state() { ret ptr null }", problem, module.getContext());
    chooseLeanKernels(module, *runtime, *Target::device("sm_90"), {.optimization = 2});
    makeLean(module);
  });
}
