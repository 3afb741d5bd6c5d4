// Sums are merged exactly, from thread to team and from an inner reduction to an outer one. Only
// the outermost reduction rounds, once.
#include "codegen/sums/ReproducibleSum.h"

#include "abi/BinnedSum.h"
#include "codegen/openmp/Synchronization.h"
#include "codegen/openmp/data/Reductions.h"
#include "codegen/openmp/data/Storage.h"
#include "frontend/ast/Walk.h"

namespace ompc {

using abi::BinnedSum, llvm::Value;

constexpr llvm::Align SumAlignment = llvm::Align::Of<BinnedSum>();

static Value *sumAfter(llvm::IRBuilder<> &builder, Value *variable) {
  return builder.CreateInBoundsPtrAdd(variable, builder.getInt64(SumAlignment.value()), "sum");
}

static void clear(llvm::IRBuilder<> &builder, Value *sum) {
  builder.CreateMemSet(sum, builder.getInt8(0), sizeof(BinnedSum), SumAlignment);
}

static Value *temporarySum(const Region &region, const llvm::Twine &name) {
  llvm::Type *word = region.builder.getInt128Ty();
  return region.function.temporary(llvm::ArrayType::get(word, sizeof(BinnedSum) / 16), name);
}

ReproducibleSum::ReproducibleSum(const Region &region, const VariablePlan &plan)
    : plan(plan), region(region) {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const VarDecl &variable = *plan.variable;
  original = function.addressOf(variable).pointer;
  Value *copy =
      allocatePart(region, variable, builder.getInt64(SumAlignment.value() + sizeof(BinnedSum)));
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
  auto &sums = region.openmp.reproducibleSums;
  sums[copy] = this;
  function.addCleanup([&sums, copy] { sums.erase(copy); });
}

void ReproducibleSum::add(Value *term) {
  llvm::IRBuilder<> &builder = region.builder;
  hasTerms = true;
  term = builder.CreateFPExt(term, builder.getDoubleTy(), "term");
  if (!buffer) {
    region.call("__ompc_sum_add", builder.getVoidTy(), {sum, term});
    return;
  }
  Value *count = bufferedCount();
  builder.CreateStore(term, builder.CreateInBoundsGEP(term->getType(), buffer, count));
  builder.CreateStore(builder.CreateNUWAdd(count, builder.getInt64(1)), buffered);
  if (!isInStrip)
    addBufferedIfFull();
}

/// Whether an iteration has one update of the variable, which it cannot reach twice.
static bool addsOnce(const LoopNest &nest, const VarDecl &variable) {
  bool mayRepeat = !nest.tileSizes.empty() || !nest.before.empty() || !nest.after.empty();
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

void ReproducibleSum::inStrips(const Region &region, Value *first, Value *end, RunRange run) {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  llvm::SmallVector<ReproducibleSum *> sums;
  for (ReproducibleSum *sum : llvm::make_second_range(region.openmp.reproducibleSums))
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

void ReproducibleSum::addBuffered(Value *count) const {
  region.call("__ompc_sum_add_all", region.builder.getVoidTy(), {sum, buffer, count});
  region.builder.CreateStore(region.builder.getInt64(0), buffered);
}

llvm::Function *ReproducibleSum::merger() const {
  llvm::Type *pointer = region.builder.getPtrTy();
  return cast<llvm::Function>(
      region.openmp.module.module
          .getOrInsertFunction("__ompc_sum_merge", region.builder.getVoidTy(), pointer, pointer)
          .getCallee());
}

/// Whether the original is an outer reduction's copy. A flat kernel's teams have none.
bool ReproducibleSum::keepsExact() const {
  const RegionPlan *target = region.plan.isOnDevice ? region.plan.enclosing(OMPD_target) : nullptr;
  return plan.addsToOuterSum && !(target && target->kernel->shape == KernelShape::Flat &&
                                  llvm::is_contained(target->kernel->crossTeamReductions, &plan));
}

void ReproducibleSum::roundIntoOriginal(Value *total) const {
  const bool isFloat = plan.variable->type->size() == sizeof(float);
  region.call(isFloat ? "__ompc_sum_to_float" : "__ompc_sum_to_double", region.builder.getVoidTy(),
              {total, original});
}

void ReproducibleSum::combine() const {
  llvm::IRBuilder<> &builder = region.builder;
  if (buffer && hasTerms)
    addBuffered(bufferedCount());
  if (region.plan.kind != OMPD_simd && region.plan.kind != OMPD_loop)
    return region.target().isDevice() ? combineOnDevice() : combineOnHost();
  if (keepsExact())
    builder.CreateCall(merger(), {sumAfter(builder, original), sum});
  else
    roundIntoOriginal(sum);
}

void ReproducibleSum::combineOnHost() const {
  llvm::IRBuilder<> &builder = region.builder;
  inCriticalSection(region, ".reduction", [&] {
    if (keepsExact()) {
      builder.CreateCall(merger(), {sumAfter(builder, original), sum});
      return;
    }
    const bool crossesTeams = region.plan.kind == OMPD_teams || region.plan.kind == OMPD_distribute;
    Value *participants = crossesTeams ? region.call("omp_get_num_teams", builder.getInt32Ty())
                                       : region.threadCount();
    region.call("__ompc_sum_gather", builder.getVoidTy(), {sum, original, participants});
    roundIntoOriginal(sum);
  });
}

/// The runtime leaves the result with one thread. The others' totals stay empty, and round to
/// nothing.
void ReproducibleSum::combineOnDevice() const {
  llvm::IRBuilder<> &builder = region.builder;
  Value *total = keepsExact() ? sumAfter(builder, original) : temporarySum(region, "total");
  if (!keepsExact())
    clear(builder, total);
  Value *partial = temporarySum(region, "partial");
  builder.CreateMemCpy(partial, SumAlignment, sum, SumAlignment, sizeof(BinnedSum));
  reduceOnDevice(region, plan,
                 {total, partial, builder.getInt64(1), builder.getInt64(sizeof(BinnedSum)),
                  merger(), temporarySum(region, "received")});
  if (!keepsExact())
    roundIntoOriginal(total);
}

} // namespace ompc
