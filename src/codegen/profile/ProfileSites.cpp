// The host's module has every kernel as its fallback, so it meets all that a device's does.
#include "codegen/profile/ProfileSites.h"

#include "abi/Check.h"
#include "abi/Profile.h"
#include "frontend/plan/kernels/Strides.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

namespace ompc {
namespace {

using abi::Spread;

struct Site {
  SourceRange range;
  std::string name;
  llvm::StringRef counter;
  Spread spread = Spread::Unknown;
  llvm::StringRef other;
  uint64_t rowLength = 0;
  bool isElement = false, isDirective = false;
};

class ProfileSites final : public Instrumentation {
public:
  explicit ProfileSites(OpenMPEmitter &openmp) : openmp(openmp), module(openmp.module) {}

  llvm::Value *access(FunctionEmitter &function, const LValue &object, uint64_t kind) override;
  void finish() override;

private:
  void findSpread(Site &site, const Expr &object, const RegionPlan &loop);

  OpenMPEmitter &openmp;
  ModuleEmitter &module;
  const SourceManager &sources = module.diagnostics.sources;
  /// Of the accesses that begin at one place, as in `p->x[i]`, the last is the whole.
  std::map<uint32_t, Site> sites;
  std::map<const RegionPlan *, Strides> stridesOfKernel;
};

llvm::Value *ProfileSites::access(FunctionEmitter &function, const LValue &object, uint64_t kind) {
  const Expr *expr = isUsersCode ? object.expr : nullptr;
  if (!expr || (isa<NameExpr>(expr) && !(kind & abi::Atomically)))
    return object.pointer;
  if (module.target.isDevice()) {
    function.locate(expr->range.begin);
    return object.pointer;
  }
  const Expr *array = arrayOf(*expr);
  const SourceRange range = sources.outermost(expr->range);
  Site &site = sites[range.begin.offset] = {range, sources.text((array ? array : expr)->range)};
  site.isElement = array;
  if (const auto *element = dyn_cast<SubscriptExpr>(expr);
      element && isa<SubscriptExpr>(element->base->written()))
    if (const auto *row = element->base->written()->type.as<ArrayType>())
      site.rowLength = row->length.value_or(0);
  if (const RegionPlan *loop = openmp.region ? openmp.region->enclosing(OMPD_for) : nullptr)
    findSpread(site, *expr, *loop);
  return object.pointer;
}

void ProfileSites::findSpread(Site &site, const Expr &object, const RegionPlan &loop) {
  const RegionPlan *target = loop.enclosing(OMPD_target);
  const RegionPlan &outermost = target ? *target : loop;
  const Strides &strides =
      stridesOfKernel.try_emplace(&outermost, *outermost.innermost().body).first->second;
  const CanonicalLoop &shared = fastestLoop(loop);
  site.counter = shared.variable->name;
  if (strides.isDense(object, *shared.variable)) {
    site.spread = loop.clause(OMPC_schedule) ? Spread::Schedule : Spread::Unknown;
    return;
  }
  if (const auto *member = dyn_cast<MemberExpr>(&object);
      member && strides.isDense(*member->record, *shared.variable)) {
    site.spread = Spread::Member;
    site.other = member->field->name;
    return;
  }
  for (const auto &[counter, statement] : strides.counters) {
    const uint32_t at = object.range.begin.offset;
    if (at < statement->range.begin.offset || at > statement->range.end.offset ||
        !strides.isDense(object, *counter))
      continue;
    const bool isInner = statement->range.begin.offset > shared.statement->range.begin.offset;
    const bool suitsAll = !isInner && llvm::all_of(strides.accesses, [&](const Expr *access) {
      return !strides.of(*access, *counter) || strides.isDense(*access, *counter);
    });
    if (!suitsAll && strides.of(object, *counter)->is(0))
      continue;
    site.spread = suitsAll ? Spread::Swap : isInner ? Spread::InnerLoop : Spread::Tile;
    site.other = counter->name;
    if (suitsAll)
      return;
  }
}

void ProfileSites::finish() {
  if (module.target.isDevice() || !openmp.plans.usesDevices)
    return;
  for (const RegionPlan *first : openmp.plans.directives) {
    const SourceRange range = sources.outermost(first->directive->nameRange);
    sites[range.begin.offset] = {
        .range = range, .name = nameOf(first->directive->kind).str(), .isDirective = true};
  }
  const auto text = [&](llvm::StringRef bytes) { return module.stringConstant(bytes); };
  const auto word = [&](auto value) { return module.builder.getInt64(uint64_t(value)); };
  std::vector<llvm::Constant *> rows, texts;
  llvm::StringSet<> files;
  for (const auto &[offset, site] : sites) {
    const Position place = sources.position(site.range.begin);
    rows.push_back(llvm::ConstantStruct::getAnon(
        {text(place.file), word(place.line), word(place.column),
         word(std::max(site.range.end.offset, offset) - offset), text(site.name),
         text(site.counter), word(site.spread), text(site.other), word(site.rowLength),
         word(site.isElement), word(site.isDirective)}));
    if (const SourceFile &file = sources.file(site.range.begin); files.insert(file.name).second)
      texts.push_back(llvm::ConstantStruct::getAnon({text(file.name), text(file.text)}));
  }
  handTablesTo(module, Entry::ProfileFile, rows, texts);
}

} // namespace

std::unique_ptr<Instrumentation> makeProfileSites(OpenMPEmitter &openmp) {
  return std::make_unique<ProfileSites>(openmp);
}

} // namespace ompc
