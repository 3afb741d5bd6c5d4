// Matches jumps with their targets.
#include "frontend/sema/FunctionBody.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/statements/Reachability.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

FunctionBody::FunctionBody(Sema &sema, FunctionDecl &function)
    : function(function), sema(sema), earlierFailures(sema.failures) {
  sema.body = this;
}

FunctionBody::Breakable::Breakable(FunctionBody &body, Stmt &statement)
    : body(body), statement(statement), start(++body.clock) {
  body.breakables.push_back(this);
}

FunctionBody::Block::~Block() {
  for (; body.openBarriers.size() > depth; body.openBarriers.pop_back())
    body.barriers[body.openBarriers.back()].end = ++body.clock;
}

void FunctionBody::forbidJumpsPast(const Decl &decl) {
  const char *reason = decl.type->isVariablyModified() ? "whose size is computed at run time"
                                                       : "which has a cleanup function";
  openBarriers.push_back(barriers.size());
  barriers.push_back(
      {llvm::formatv("the scope of '{0}', {1}", decl.name, reason), decl.range, ++clock});
}

void FunctionBody::forbidJumpsInto(SourceRange range) {
  openBarriers.push_back(barriers.size());
  barriers.push_back({"a statement expression", range, ++clock});
}

Reported FunctionBody::refuseJump(SourceRange jump, const Barrier &barrier) {
  return sema.error("jump-into-scope"_id, jump, "cannot jump into {0}", barrier.description)
      .note(barrier.range, "it begins here");
}

FunctionBody::Label &FunctionBody::label(Name name) {
  Label &found = labels[name.text];
  if (!found.statement) {
    found.statement = sema.make<LabelStmt>(name.range);
    found.statement->name = name.text;
  }
  return found;
}

const Stmt *FunctionBody::buildLabel(Name name) {
  Label &defined = label(name);
  if (defined.statement->body)
    throw refuseRedefinition(sema, name, defined.statement->range);
  defined.statement->range = name.range;
  defined.statement->body = sema.make<BlockStmt>(name.range);
  if (!openBarriers.empty())
    defined.barrier = openBarriers.back();
  return defined.statement;
}

void FunctionBody::addCase(Breakable &owner, const CaseStmt &added) {
  const CaseStmt *rival = nullptr;
  if (added.isDefault) {
    rival = std::exchange(owner.defaultCase, &added);
  } else {
    auto after = owner.cases.upper_bound(added.last);
    if (after != owner.cases.begin() && std::prev(after)->second->last >= added.first)
      rival = std::prev(after)->second;
    else
      owner.cases.emplace_hint(after, added.first, &added);
  }
  if (rival)
    throw sema
        .error("duplicate-case"_id, added.range, "this switch already has {0}",
               added.isDefault
                   ? "a 'default'"
                   : "a case for " + llvm::toString(std::max(added.first, rival->first), 10))
        .note(rival->range, "the other one is here");
  cast<SwitchStmt>(owner.statement).cases.push_back(&added);
}

const Stmt *FunctionBody::buildCase(const Expr *first, const Expr *last, SourceRange range) {
  auto inward = llvm::reverse(breakables);
  auto owner =
      llvm::find_if(inward, [](Breakable *each) { return isa<SwitchStmt>(each->statement); });
  if (owner == inward.end())
    throw sema.error("case-outside-switch"_id, range, "'{0}' is not inside a switch",
                     first ? "case" : "default");
  if (!openBarriers.empty() && barriers[openBarriers.back()].start > (*owner)->start)
    throw refuseJump(range, barriers[openBarriers.back()]);

  auto *node = sema.make<CaseStmt>(range);
  node->isDefault = !first;
  node->body = sema.make<BlockStmt>(range);
  if (first) {
    QualType type = cast<SwitchStmt>((*owner)->statement).value->type;
    auto valueOf = [&](const Expr *value) {
      llvm::APSInt written = toIntegerConstant(sema, value, "the value of a case");
      return llvm::APSInt(written.extOrTrunc(type->size() * 8), !type->isSigned());
    };
    node->first = valueOf(first);
    node->last = last ? valueOf(last) : node->first;
    if (node->last < node->first) {
      sema.warn("empty-case-range"_id, range, "this range is empty, so it never matches");
      return node->body;
    }
  }
  addCase(**owner, *node);
  return node;
}

const Stmt *FunctionBody::buildGoto(Name name, SourceRange range) {
  Label &target = label(name);
  target.jumps.emplace_back(++clock, range);
  auto *node = sema.make<GotoStmt>(range);
  node->label = target.statement;
  return node;
}

const Stmt *FunctionBody::buildComputedGoto(const Expr *address, SourceRange range) {
  QualType anything = basicType(TypeKind::Void);
  anything.isConst = true;
  auto *node = sema.make<GotoStmt>(range);
  node->address =
      convertAsIfAssigned(sema, address, pointerTo(sema.arena, anything), "in 'goto *'");
  return node;
}

const Expr *FunctionBody::buildLabelAddress(Name name, SourceRange range) {
  auto *node = sema.make<LabelAddressExpr>(range, pointerTo(sema.arena, basicType(TypeKind::Void)));
  node->label = label(name).statement;
  return node;
}

const Stmt *FunctionBody::buildBreak(SourceRange range) {
  if (breakables.empty())
    throw sema.error("jump-outside-loop"_id, range, "'break' is not inside a loop or a switch");
  broken.insert(&breakables.back()->statement);
  return sema.make<BreakStmt>(range);
}

const Stmt *FunctionBody::buildContinue(SourceRange range) {
  if (llvm::all_of(breakables, [](Breakable *each) { return isa<SwitchStmt>(each->statement); }))
    throw sema.error("jump-outside-loop"_id, range, "'continue' is not inside a loop");
  return sema.make<ContinueStmt>(range);
}

const Stmt *FunctionBody::buildReturn(const Expr *value, SourceRange range) {
  QualType result = function.signature().result;
  auto *node = sema.make<ReturnStmt>(range);
  if (!value) {
    if (!result->isVoid() && !sema.options.isC89)
      sema.warn("return-mismatch"_id, range, "'{0}' should return a value of type '{1}'",
                function.name, result);
  } else if (result->isVoid()) {
    if (!value->type->isVoid())
      sema.warn("return-mismatch"_id, value->range,
                "'{0}' returns 'void', so this value is thrown away", function.name);
    node->value = convert(sema, value, result);
  } else {
    node->value =
        convertAsIfAssigned(sema, value, result, "as the result of '" + function.name + "'");
  }
  return node;
}

void FunctionBody::finish(const BlockStmt *block, SourceRange end) {
  function.body = block;
  std::vector<llvm::StringRef> defined;
  for (const auto &[name, each] : labels)
    if (each.statement->body)
      defined.push_back(name);
  for (const auto &[name, each] : labels) {
    if (!each.statement->body && !sema.excusedNames.contains(name))
      sema.error("undefined-label"_id, each.statement->range, "'{0}' has no label '{1}'{2}",
                 function.name, name, didYouMean(name, defined));
    for (auto [time, jump] : each.jumps)
      if (each.barrier &&
          (time < barriers[*each.barrier].start || time > barriers[*each.barrier].end))
        refuseJump(jump, barriers[*each.barrier]);
  }
  if (sema.failures == earlierFailures && !function.signature().result->isVoid() &&
      function.name != "main" && canReachEnd(*block, broken))
    sema.diagnostics.advise("return-type"_id, end,
                            "'{0}' can reach its end without returning a value", function.name);
}

} // namespace ompc
