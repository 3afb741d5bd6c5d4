// Sums are merged exactly, from thread to team and from an inner reduction to an outer one. Only
// the outermost reduction rounds, once.
#include "codegen/sums/ReproducibleSum.h"

#include "abi/BinnedSum.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Storage.h"
#include "frontend/ast/Walk.h"

namespace ompc {
namespace {

using abi::BinnedSum, llvm::Value;

constexpr llvm::Align SumAlignment = llvm::Align::Of<BinnedSum>();

Value *sumAfter(llvm::IRBuilder<> &builder, Value *variable) {
  return builder.CreateInBoundsPtrAdd(variable, builder.getInt64(SumAlignment.value()), "sum");
}

void clear(llvm::IRBuilder<> &builder, Value *sum) {
  builder.CreateMemSet(sum, builder.getInt8(0), sizeof(BinnedSum), SumAlignment);
}

Value *temporarySum(const Region &region, const llvm::Twine &name) {
  return region.function.temporaryBytes(sizeof(BinnedSum), SumAlignment, name);
}

class ReproducibleSum;
/// The sums in scope, by the addresses of their private copies.
using Sums = llvm::MapVector<Value *, ReproducibleSum *>;

/// The variable itself stays zero, so that `s += x` computes the bare term. What would be stored
/// goes into an abi::BinnedSum that lies right after the variable, where inner regions find it too.
class ReproducibleSum final : public ReductionCopy {
public:
  ReproducibleSum(const Region &region, const VariablePlan &plan, Sums &sums)
      : ReductionCopy(region, plan), sums(sums) {}
  void privatize() override;
  void handIn(std::vector<PartialResult> &) const override;

  void add(Value *term);
  Value *bufferedCount() const;
  void addBufferedIfFull() const;

  /// On a CPU, terms wait here until there are enough for vector instructions.
  Value *buffer = nullptr, *buffered = nullptr;
  bool isInStrip = false;

private:
  void addBuffered(Value *terms) const;
  bool keepsExact() const;

  Sums &sums;
  Value *sum = nullptr;
  bool hasTerms = false;
};

struct ReproducibleSums final : Reducer {
  std::unique_ptr<ReductionCopy> copyFor(const Region &region, const VariablePlan &plan) override {
    return plan.isReproducibleSum ? std::make_unique<ReproducibleSum>(region, plan, inScope)
                                  : Reducer::copyFor(region, plan);
  }
  Value *bytesOf(const Region &region, const VariablePlan &plan, const Expr &model) override {
    return plan.isReproducibleSum ? region.builder.getInt64(sizeof(BinnedSum))
                                  : Reducer::bytesOf(region, plan, model);
  }
  bool takes(const LValue &target, Value *value) override {
    if (ReproducibleSum *sum = inScope.lookup(target.pointer))
      sum->add(value);
    return inScope.contains(target.pointer);
  }
  void iterate(const Region &region, Value *first, Value *end, RunRange run) override;

  Sums inScope;
};

void ReproducibleSum::privatize() {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const VarDecl &variable = *plan.variable;
  copy = allocateCopy(region.openmp, function,
                      {variable, &region.plan, region.plan.function, /*isSection=*/true},
                      builder.getInt64(SumAlignment.value() + sizeof(BinnedSum)));
  function.bind(variable, copy);
  // Adding to -0 changes nothing at all, so the optimiser drops the addition.
  builder.CreateStore(
      llvm::ConstantFP::getNegativeZero(region.openmp.module.valueType(variable.type)), copy);
  sum = sumAfter(builder, copy);
  clear(builder, sum);

  if (!region.target().isHardwareGpu()) {
    buffer = function.temporary(llvm::ArrayType::get(builder.getDoubleTy(), BinnedSum::BlockSize),
                                "terms");
    buffered = function.temporary(builder.getInt64Ty(), "terms.count");
    builder.CreateStore(builder.getInt64(0), buffered);
  }
  sums[copy] = this;
  function.addCleanup([&sums = sums, copy = copy] { sums.erase(copy); });
}

void ReproducibleSum::add(Value *term) {
  llvm::IRBuilder<> &builder = region.builder;
  hasTerms = true;
  term = builder.CreateFPExt(term, builder.getDoubleTy(), "term");
  if (!buffer) {
    region.call(Entry::SumAdd, {sum, term});
    return;
  }
  Value *terms = bufferedCount();
  builder.CreateStore(term, builder.CreateInBoundsGEP(term->getType(), buffer, terms));
  builder.CreateStore(builder.CreateNUWAdd(terms, builder.getInt64(1)), buffered);
  if (!isInStrip)
    addBufferedIfFull();
}

/// Whether an iteration has one update of the variable, which it cannot reach twice.
bool addsOnce(const LoopNest &nest, const VarDecl &variable) {
  bool mayRepeat = nest.isTransformed() || !nest.before.empty() || !nest.after.empty();
  unsigned updates = 0;
  forEachNode(*nest.body, [&](const Stmt &node) {
    mayRepeat |= isa<ForStmt, WhileStmt, DoStmt, LabelStmt, ConstructStmt>(node);
    if (const auto *assignment = dyn_cast<AssignExpr>(&node))
      updates += variableOf(*assignment->target) == &variable;
    else if (const auto *increment = dyn_cast<IncrementExpr>(&node))
      updates += variableOf(*increment->operand) == &variable;
  });
  return updates == 1 && !mayRepeat;
}

/// Cuts the range into strips whose terms fit the buffers. The loop over a strip then needs no test
/// for a full buffer, and vectorises.
void ReproducibleSums::iterate(const Region &region, Value *first, Value *end, RunRange run) {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  llvm::SmallVector<ReproducibleSum *> sums;
  for (ReproducibleSum *sum : llvm::make_second_range(inScope))
    if (sum->buffer && &sum->region.function == &function &&
        addsOnce(*region.plan.loops, *sum->plan.variable))
      sums.push_back(sum);
  if (sums.empty())
    return run(first, end);

  Value *next = function.temporary(builder.getInt64Ty(), "strip.next");
  builder.CreateStore(first, next);
  llvm::BasicBlock *head = function.createBlock("strip.head");
  function.enterBlock(head);
  Value *from = builder.CreateLoad(builder.getInt64Ty(), next, "strip.first");
  function.emitIf(builder.CreateICmpULT(from, end), "strip", [&] {
    Value *length = builder.CreateNUWSub(end, from), *all = builder.getInt64(BinnedSum::BlockSize);
    for (ReproducibleSum *sum : sums) {
      length = smaller(builder, length, builder.CreateNUWSub(all, sum->bufferedCount(), "room"));
      sum->isInStrip = true;
    }
    Value *to = builder.CreateNUWAdd(from, length, "strip.end");
    run(from, to);
    for (ReproducibleSum *sum : sums) {
      sum->addBufferedIfFull();
      sum->isInStrip = false;
    }
    builder.CreateStore(to, next);
    builder.CreateBr(head);
  });
}

Value *ReproducibleSum::bufferedCount() const {
  return region.builder.CreateLoad(region.builder.getInt64Ty(), buffered);
}

void ReproducibleSum::addBufferedIfFull() const {
  llvm::IRBuilder<> &builder = region.builder;
  Value *all = builder.getInt64(BinnedSum::BlockSize);
  Value *isFull = builder.CreateICmpEQ(bufferedCount(), all);
  if (!isInStrip)
    isFull = builder.CreateIntrinsic(llvm::Intrinsic::expect, builder.getInt1Ty(),
                                     {isFull, builder.getFalse()});
  region.function.emitIf(isFull, "terms.full", [&] { addBuffered(all); });
}

void ReproducibleSum::addBuffered(Value *terms) const {
  region.call(Entry::SumAddAll, {sum, buffer, terms});
  region.builder.CreateStore(region.builder.getInt64(0), buffered);
}

/// Whether the original is an outer reduction's copy. A flat kernel's teams have none.
bool ReproducibleSum::keepsExact() const {
  const KernelPlan *kernel = region.plan.enclosingKernel();
  return plan.addsToOuterSum && !(kernel && kernel->shape == KernelShape::Flat &&
                                  llvm::is_contained(kernel->crossTeamReductions, &plan));
}

/// One thread ends up with the total. The others' totals stay empty, and round to nothing.
void ReproducibleSum::handIn(std::vector<PartialResult> &results) const {
  llvm::IRBuilder<> &builder = region.builder;
  if (buffer && hasTerms)
    addBuffered(bufferedCount());
  Value *partial = temporarySum(region, "partial");
  builder.CreateMemCpy(partial, SumAlignment, sum, SumAlignment, sizeof(BinnedSum));
  llvm::Function *merge = declareEntry(region.openmp.module.module, Entry::SumMerge);
  const auto into = [&](Value *total) {
    return PartialResult{plan, total, partial, count, sizeof(BinnedSum), SumAlignment, merge};
  };
  const auto round = [&](Value *total) {
    const bool isFloat = plan.variable->type->size() == sizeof(float);
    region.call(isFloat ? Entry::SumToFloat : Entry::SumToDouble, {total, original});
  };
  if (keepsExact())
    return results.push_back(into(sumAfter(builder, original)));

  const omp::Directive leaf = region.plan.kind;
  if (region.plan.isOnDevice || leaf == OMPD_simd || leaf == OMPD_loop) {
    Value *total = temporarySum(region, "total");
    clear(builder, total);
    reduce(region, into(total));
    return round(total);
  }
  // libomp may have each thread fold into the original by itself, which would round many times.
  inCriticalSection(region, ".reduction", [&] {
    Value *participants = leaf == OMPD_teams || leaf == OMPD_distribute
                              ? region.call(Entry::TeamCount)
                              : region.threadCount();
    region.call(Entry::SumGather, {partial, original, participants});
    round(partial);
  });
}

} // namespace

std::unique_ptr<Reducer> makeReproducibleSums() { return std::make_unique<ReproducibleSums>(); }

} // namespace ompc
