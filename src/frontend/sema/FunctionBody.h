// The function whose body is being analysed: its labels, and the loops and switches that are open.
// It checks every jump (C11 6.8.1, 6.8.4.2, 6.8.6).
#pragma once

#include "frontend/sema/Sema.h"

#include <llvm/ADT/MapVector.h>

#include <map>

namespace ompc {

/// It is `sema.body` for as long as it lives.
class FunctionBody {
public:
  FunctionBody(Sema &sema, FunctionDecl &function);
  FunctionBody(const FunctionBody &) = delete;
  ~FunctionBody() { sema.body = nullptr; }

  /// Open while the body of a loop or a switch is analysed.
  class Breakable {
  public:
    Breakable(FunctionBody &body, Stmt &statement);
    Breakable(const Breakable &) = delete;
    ~Breakable() { body.breakables.pop_back(); }

  private:
    friend class FunctionBody;
    FunctionBody &body;
    Stmt &statement;
    unsigned start;
    /// By their first values.
    std::map<llvm::APSInt, const CaseStmt *> cases;
    const CaseStmt *defaultCase = nullptr;
  };

  /// Open while a block is analysed. The barriers raised in it end with it.
  class Block {
  public:
    explicit Block(FunctionBody &body) : body(body), depth(body.openBarriers.size()) {}
    Block(const Block &) = delete;
    ~Block();

  private:
    FunctionBody &body;
    size_t depth;
  };

  /// For a declaration that does work which the rest of its block relies on.
  void forbidJumpsPast(const Decl &decl);
  /// For a statement expression.
  void forbidJumpsInto(SourceRange range);

  const Stmt *buildLabel(Name name);
  /// `default:` has neither value.
  const Stmt *buildCase(const Expr *first, const Expr *last, SourceRange range);
  const Stmt *buildGoto(Name label, SourceRange range);
  const Stmt *buildComputedGoto(const Expr *address, SourceRange range);
  const Stmt *buildBreak(SourceRange range);
  const Stmt *buildContinue(SourceRange range);
  const Stmt *buildReturn(const Expr *value, SourceRange range);
  const Expr *buildLabelAddress(Name label, SourceRange range);

  /// `end` is the closing brace.
  void finish(const BlockStmt *block, SourceRange end);

  FunctionDecl &function;

private:
  /// A stretch of the body that no jump may enter. Times are ticks of `clock`.
  struct Barrier {
    std::string description;
    SourceRange range;
    unsigned start, end = ~0U;
  };
  struct Label {
    LabelStmt *statement = nullptr;
    /// The innermost one around the label.
    std::optional<size_t> barrier;
    /// When and where each `goto` names it.
    std::vector<std::pair<unsigned, SourceRange>> jumps;
  };

  Label &label(Name name);
  void addCase(Breakable &owner, const CaseStmt &added);
  Reported refuseJump(SourceRange jump, const Barrier &barrier);

  Sema &sema;
  llvm::MapVector<llvm::StringRef, Label> labels;
  std::vector<Breakable *> breakables;
  /// The loops and switches that a `break` leaves.
  llvm::DenseSet<const Stmt *> broken;
  std::vector<Barrier> barriers;
  std::vector<size_t> openBarriers;
  unsigned clock = 0;
  const unsigned earlierFailures;
};

} // namespace ompc
