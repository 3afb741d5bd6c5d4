// Emits statements (C11 6.8).
#include "codegen/c/Calls.h"
#include "codegen/c/FunctionEmitter.h"
#include "frontend/ast/Walk.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {
namespace {

using Scope = FunctionEmitter::Scope;

/// Even when control cannot flow into a statement, a jump may lead there, and the host and the
/// devices must agree on its kernels.
bool canBeLeftOut(const Stmt *statement) {
  bool isNeeded = false;
  if (statement)
    forEachNode(*statement, [&](const Stmt &node) {
      isNeeded |= isa<LabelStmt, CaseStmt, ConstructStmt>(node);
    });
  return !isNeeded;
}

class StatementEmitter {
public:
  explicit StatementEmitter(FunctionEmitter &function)
      : function(function), builder(function.builder), jumps(function.jumps) {}

  void emitBlock(const BlockStmt &block);
  void emitIf(const IfStmt &statement);
  void emitSwitch(const SwitchStmt &statement);
  void emitWhile(const WhileStmt &loop);
  void emitDo(const DoStmt &loop);
  void emitFor(const ForStmt &loop);
  void emitGoto(const GotoStmt &statement);

private:
  void emitBody(const Stmt &body, llvm::BasicBlock *next, llvm::BasicBlock *end);
  llvm::BranchInst *branchOn(const Expr *condition, llvm::BasicBlock *body, llvm::BasicBlock *end);
  void markProgress(llvm::BranchInst &backEdge, const llvm::BranchInst &test);
  void testCaseRange(llvm::Value *value, const CaseStmt &label, llvm::BasicBlock *block);

  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
  Jumps &jumps;
};

void StatementEmitter::emitBlock(const BlockStmt &block) {
  Scope scope(function, Scope::Kind::Block);
  for (const Stmt *item : block.items)
    function.emit(*item);
}

void StatementEmitter::emitIf(const IfStmt &statement) {
  llvm::Value *condition = function.condition(*statement.condition);
  // Programs rely on `if (0)` to hide calls to functions that do not exist.
  if (const auto *known = dyn_cast<llvm::ConstantInt>(condition))
    if (canBeLeftOut(known->isOne() ? statement.otherwise : statement.then)) {
      if (const Stmt *taken = known->isOne() ? statement.then : statement.otherwise)
        function.emit(*taken);
      return;
    }

  auto then = [&] { function.emit(*statement.then); };
  if (statement.otherwise)
    function.emitIf(condition, "if", then, [&] { function.emit(*statement.otherwise); });
  else
    function.emitIf(condition, "if", then);
}

/// GNU's `case first ... last` may be too wide to list, so it is tested before the switch.
void StatementEmitter::testCaseRange(llvm::Value *value, const CaseStmt &label,
                                     llvm::BasicBlock *block) {
  if (label.last < label.first)
    return;
  llvm::Value *distance = builder.CreateSub(value, builder.getInt(label.first), "distance");
  llvm::BasicBlock *next = function.createBlock("switch.next");
  builder.CreateCondBr(
      builder.CreateICmpULE(distance, builder.getInt(label.last - label.first), "in.range"), block,
      next);
  function.enterBlock(next);
}

void StatementEmitter::emitSwitch(const SwitchStmt &statement) {
  llvm::Value *value = function.value(*statement.value);
  llvm::BasicBlock *end = function.createBlock("switch.end"), *otherwise = end;
  llvm::DenseMap<const CaseStmt *, llvm::BasicBlock *> blocks;
  for (const CaseStmt *label : statement.cases) {
    blocks[label] = function.createBlock(label->isDefault ? "switch.default" : "switch.case");
    if (label->isDefault)
      otherwise = blocks[label];
    else if (label->first != label->last)
      testCaseRange(value, *label, blocks[label]);
  }
  llvm::SwitchInst *dispatch = builder.CreateSwitch(value, otherwise, blocks.size());
  for (const CaseStmt *label : statement.cases)
    if (!label->isDefault && label->first == label->last)
      dispatch->addCase(builder.getInt(label->first), blocks[label]);

  llvm::SaveAndRestore<decltype(jumps.cases)> cases(jumps.cases, &blocks);
  llvm::SaveAndRestore breakTo(jumps.breakTo, jumps.destination(end));
  function.enterDeadCode();
  function.emit(*statement.body);
  function.enterBlock(end);
}

void StatementEmitter::emitBody(const Stmt &body, llvm::BasicBlock *next, llvm::BasicBlock *end) {
  llvm::SaveAndRestore breakTo(jumps.breakTo, jumps.destination(end));
  llvm::SaveAndRestore continueTo(jumps.continueTo, jumps.destination(next));
  Scope scope(function, Scope::Kind::Block);
  function.emit(body);
}

llvm::BranchInst *StatementEmitter::branchOn(const Expr *condition, llvm::BasicBlock *body,
                                             llvm::BasicBlock *end) {
  if (!condition)
    return builder.CreateBr(body);
  function.locate(condition->range.begin);
  llvm::Value *goesOn = function.condition(*condition);
  if (const auto *known = dyn_cast<llvm::ConstantInt>(goesOn))
    return builder.CreateBr(known->isOne() ? body : end);
  return builder.CreateCondBr(goesOn, body, end);
}

/// C11 6.8.5p6: a loop whose condition is not constant may be assumed to end.
void StatementEmitter::markProgress(llvm::BranchInst &backEdge, const llvm::BranchInst &test) {
  if (!test.isConditional() || function.module.options.optimization == 0)
    return;
  llvm::LLVMContext &context = builder.getContext();
  auto *progress =
      llvm::MDNode::get(context, llvm::MDString::get(context, "llvm.loop.mustprogress"));
  auto *loop = llvm::MDNode::getDistinct(context, {nullptr, progress});
  loop->replaceOperandWith(0, loop);
  backEdge.setMetadata(llvm::LLVMContext::MD_loop, loop);
}

void StatementEmitter::emitWhile(const WhileStmt &loop) {
  llvm::BasicBlock *head = function.createBlock("while.test"),
                   *body = function.createBlock("while.body"),
                   *end = function.createBlock("while.end");
  function.enterBlock(head);
  llvm::BranchInst *test = branchOn(loop.condition, body, end);
  function.enterBlock(body);
  emitBody(*loop.body, head, end);
  function.locate(loop.range.begin);
  markProgress(*builder.CreateBr(head), *test);
  function.enterBlock(end);
}

void StatementEmitter::emitDo(const DoStmt &loop) {
  llvm::BasicBlock *body = function.createBlock("do.body"), *next = function.createBlock("do.test"),
                   *end = function.createBlock("do.end");
  function.enterBlock(body);
  emitBody(*loop.body, next, end);
  function.enterBlock(next);
  llvm::BranchInst *test = branchOn(loop.condition, body, end);
  markProgress(*test, *test);
  function.enterBlock(end);
}

void StatementEmitter::emitFor(const ForStmt &loop) {
  Scope scope(function, Scope::Kind::Block);
  if (loop.start)
    function.emit(*loop.start);
  llvm::BasicBlock *head = function.createBlock("for.test"),
                   *body = function.createBlock("for.body"),
                   *next = function.createBlock("for.next"), *end = function.createBlock("for.end");
  function.enterBlock(head);
  llvm::BranchInst *test = branchOn(loop.condition, body, end);
  function.enterBlock(body);
  emitBody(*loop.body, next, end);
  function.enterBlock(next);
  function.locate(loop.range.begin);
  if (loop.increment)
    function.emit(*loop.increment);
  markProgress(*builder.CreateBr(head), *test);
  function.enterBlock(end);
}

void StatementEmitter::emitGoto(const GotoStmt &statement) {
  if (statement.label)
    return jumps.goTo(*statement.label);
  const ModuleEmitter &module = function.module;
  if (module.target.isHardwareGpu())
    module.diagnostics
        .error("computed-goto-on-gpu"_id, statement.range, "{0} cannot jump to a computed address",
               module.target.name)
        .note({}, "use a switch statement");
  jumps.goToAddress(function.value(*statement.address));
}

} // namespace

void FunctionEmitter::emit(const Stmt &statement) {
  StatementEmitter emitter(*this);
  if (!isa<BlockStmt>(statement))
    locate(statement.range.begin);
  switch (statement.kind) {
  case StmtKind::Block:
    return emitter.emitBlock(cast<BlockStmt>(statement));
  case StmtKind::Declaration:
    for (const VarDecl *variable : cast<DeclarationStmt>(statement).variables)
      define(*variable);
    return;
  case StmtKind::If:
    return emitter.emitIf(cast<IfStmt>(statement));
  case StmtKind::Switch:
    return emitter.emitSwitch(cast<SwitchStmt>(statement));
  case StmtKind::Case:
    enterBlock(jumps.cases->at(&cast<CaseStmt>(statement)));
    return emit(*cast<CaseStmt>(statement).body);
  case StmtKind::While:
    return emitter.emitWhile(cast<WhileStmt>(statement));
  case StmtKind::Do:
    return emitter.emitDo(cast<DoStmt>(statement));
  case StmtKind::For:
    return emitter.emitFor(cast<ForStmt>(statement));
  case StmtKind::Label:
    jumps.placeLabel(cast<LabelStmt>(statement));
    return emit(*cast<LabelStmt>(statement).body);
  case StmtKind::Goto:
    return emitter.emitGoto(cast<GotoStmt>(statement));
  case StmtKind::Break:
    return jumps.jumpTo(jumps.breakTo);
  case StmtKind::Continue:
    return jumps.jumpTo(jumps.continueTo);
  case StmtKind::Return:
    return emitReturn(*this, cast<ReturnStmt>(statement));
  case StmtKind::Construct:
    return module.openmp.emitConstruct(*this, cast<ConstructStmt>(statement));
  default:
    value(cast<Expr>(statement));
  }
}

void FunctionEmitter::emitLoopBody(llvm::ArrayRef<const Stmt *> body) {
  llvm::BasicBlock *next = createBlock("body.end");
  {
    llvm::SaveAndRestore continueTo(jumps.continueTo, jumps.destination(next));
    Scope scope(*this);
    for (const Stmt *statement : body)
      emit(*statement);
  }
  if (next->use_empty())
    next->eraseFromParent();
  else
    enterBlock(next);
}

} // namespace ompc
