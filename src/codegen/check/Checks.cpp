// Decides which accesses, variables and library calls the checker must hear of.
#include "codegen/check/Checks.h"

#include "abi/Check.h"
#include "abi/Maps.h"
#include "codegen/check/CheckSites.h"
#include "codegen/check/WrittenData.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {

using llvm::Value;

llvm::CallInst *callChecker(llvm::IRBuilderBase &builder, const llvm::Twine &name,
                            llvm::ArrayRef<Value *> arguments, llvm::Type *result) {
  const auto parameters = llvm::map_to_vector(arguments, [](Value *v) { return v->getType(); });
  llvm::FunctionCallee entry = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      ("__ompc_check_" + name).str(),
      llvm::FunctionType::get(result ? result : builder.getVoidTy(), parameters, false));
  cast<llvm::Function>(entry.getCallee())->setDoesNotThrow();
  cast<llvm::Function>(entry.getCallee())->addFnAttr(llvm::Attribute::NonLazyBind);
  return builder.CreateCall(entry, arguments);
}

Checks::Checks(OpenMPEmitter &openmp)
    : openmp(openmp), module(openmp.module), builder(module.builder),
      isDevice(module.target.isDevice()) {
  for (const RegionPlan *directive : openmp.plans.directives)
    for (const MapPlan &map : directive->maps)
      if (!map.basePointer || !variableOf(*map.basePointer))
        mapped.insert(map.variable);
}

bool Checks::mayBeMapped(const FunctionEmitter &function, const VarDecl &variable) {
  const FunctionDecl *owner = openmp.region ? openmp.region->function : function.definition;
  return variable.hasStaticStorage || mapped.contains(&variable) ||
         (owner && openmp.plans.factsOf(*owner).escapes(variable));
}

/// A device thread's stack is its own, and most of the host's locals are never mapped.
bool Checks::isOutOfReach(const FunctionEmitter &function, const Expr &object, Value *base) {
  if (isDevice)
    return isa<llvm::AllocaInst>(llvm::getUnderlyingObject(base));
  const Root root = rootOf(object);
  return root.variable && !root.pointer && !mayBeMapped(function, *root.variable);
}

/// Most reads lie in their site's window, and need no call.
llvm::Function *Checks::quickRead() {
  constexpr llvm::StringRef Name = "check.read";
  if (llvm::Function *known = module.module.getFunction(Name))
    return known;
  llvm::Type *pointer = builder.getPtrTy(), *word = builder.getInt64Ty();
  llvm::Function *read = module.createFunction(
      Name, llvm::FunctionType::get(pointer, {pointer, pointer, word, pointer}, false));
  read->addFnAttr(llvm::Attribute::AlwaysInline);
  const auto block = [&](const char *name) {
    return llvm::BasicBlock::Create(builder.getContext(), name, read);
  };
  llvm::IRBuilder<> inside(block("entry"));
  Value *site = read->getArg(0), *address = read->getArg(1), *base = read->getArg(3);
  const auto window = [&](llvm::Type *type, size_t offset, const char *name) {
    return inside.CreateLoad(
        type, inside.CreatePtrAdd(site, inside.getInt64(offsetof(abi::Site, window) + offset)),
        name);
  };
  using Window = abi::Site::Window;
  Value *first = window(pointer, offsetof(Window, first), "first");
  Value *isWithin = inside.CreateICmpULT(inside.CreatePtrDiff(inside.getInt8Ty(), address, first),
                                         window(word, offsetof(Window, size), "size"));
  Value *hasBase = inside.CreateICmpEQ(base, window(pointer, offsetof(Window, base), "base"));
  llvm::BasicBlock *within = block("within"), *outside = block("outside");
  inside.CreateCondBr(inside.CreateAnd(isWithin, hasBase), within, outside,
                      llvm::MDBuilder(builder.getContext()).createLikelyBranchWeights());
  inside.SetInsertPoint(within);
  inside.CreateRet(address);
  inside.SetInsertPoint(outside);
  inside.CreateRet(
      callChecker(inside, "device_read", {site, address, read->getArg(2), base}, pointer));
  return read;
}

Value *Checks::check(llvm::Constant *site, uint64_t kind, Value *address, Value *bytes,
                     Value *base) {
  if (isDevice && kind == abi::Reads)
    return builder.CreateCall(quickRead(), {site, address, bytes, base}, "checked");
  const llvm::StringRef entry = !isDevice             ? "host"
                                : kind == abi::Writes ? "device_write"
                                                      : "device";
  Value *checked = callChecker(builder, entry, {site, address, bytes, base}, builder.getPtrTy());
  return isDevice ? checked : address;
}

Value *Checks::access(FunctionEmitter &function, const LValue &object, uint64_t kind) {
  if (!openmp.isUsersCode || isOutOfReach(function, *object.expr, object.base))
    return object.pointer;
  const Field *bits = object.bitField;
  Value *bytes = bits ? builder.getInt64(llvm::divideCeil(bits->bitOffset + *bits->bitWidth, 8))
                      : function.sizeOf(object.type);
  if (object.type->isAggregate())
    kind |= abi::InBulk;
  return check(objectSite(module, *object.expr, kind), kind, object.pointer, bytes, object.base);
}

void Checks::variable(FunctionEmitter &function, const VarDecl &variable, Value *address) {
  if (isDevice) {
    if (openmp.plans.isTeamShared(variable) && isa<llvm::Constant>(address))
      callChecker(builder, "team_variable", {address, function.sizeOf(variable.type)});
    return;
  }
  if (!mayBeMapped(function, variable))
    return;
  Value *bytes = function.sizeOf(variable.type);
  // A jump may skip a declaration, and a compound literal may not be evaluated at all.
  if (function.jumps.cases || function.jumps.sawLabel() || variable.isHidden) {
    callChecker(builder, "reuse", {address, bytes});
    return;
  }
  callChecker(builder, "local_begins", {address, bytes, module.stringConstant(variable.name)});
  function.addCleanup([this, address] { callChecker(builder, "local_ends", address); });
}

void Checks::checkBytes(const CallExpr &call, llvm::MutableArrayRef<Argument> arguments,
                        unsigned index, Value *bytes, uint64_t kind) {
  Value *&pointer = arguments[index].value;
  Value *base = pointer;
  while (auto *step = dyn_cast<llvm::GEPOperator>(base))
    base = step->getPointerOperand();
  kind |= abi::InBulk;
  if (pointer->getType()->isPointerTy() && bytes->getType()->isIntegerTy(64))
    pointer = check(pointeeSite(module, *call.arguments[index], kind), kind, pointer, bytes, base);
}

void Checks::checkPointerArguments(const CallExpr &call, const FunctionDecl &callee,
                                   llvm::MutableArrayRef<Argument> arguments) {
  const auto is = [&](std::initializer_list<llvm::StringRef> names, size_t argumentCount) {
    return llvm::is_contained(names, callee.name) && arguments.size() == argumentCount;
  };
  if (is({"memcpy", "memmove", "memcmp"}, 3))
    checkBytes(call, arguments, 1, arguments[2].value, abi::Reads);
  if (is({"memcpy", "memmove", "memcmp", "memset"}, 3))
    return checkBytes(call, arguments, 0, arguments[2].value,
                      callee.name == "memcmp" ? abi::Reads : abi::Writes);
  if (is({"fwrite"}, 4))
    return checkBytes(call, arguments, 0, builder.CreateMul(arguments[1].value, arguments[2].value),
                      abi::Reads);

  const bool isFollowed =
      is({"free"}, 1) || is({"realloc"}, 2) || is({"omp_target_memcpy"}, 7) ||
      (callee.name.starts_with("omp_") && !callee.name.starts_with("omp_target_mem"));
  const std::vector<QualType> &parameters = callee.signature().parameters;
  for (const auto &[index, argument] : llvm::enumerate(arguments)) {
    if (isFollowed || !argument.type->isPointer())
      continue;
    const bool isPrinted = index >= parameters.size() && callee.name.contains("printf");
    const bool isString = argument.type->element()->kind == TypeKind::Char;
    if (!isPrinted && !argument.type->element().isConst)
      callChecker(builder, isDevice ? "device_exposure" : "host_exposure", argument.value);
    else if (isString &&
             (callee.name == "puts" || callee.name == "strlen" || callee.name == "strcmp"))
      checkBytes(call, arguments, index, builder.getInt64(1), abi::Reads);
  }
}

void Checks::noteDeviceHeap(const CallExpr &call, llvm::StringRef name,
                            llvm::ArrayRef<Argument> arguments, Value *result) {
  const auto site = [&] { return namedSite(module, call.range, name); };
  llvm::StringRef plain = name;
  const bool isOpenMP = plain.consume_front("omp_"), isAligned = plain.consume_front("aligned_");
  const size_t first = isAligned || plain == "realloc", needed = first + 1 + (plain == "calloc");
  if (arguments.size() != needed + isOpenMP)
    return;
  if (plain == "free" || plain == "realloc")
    callChecker(builder, "device_release", {site(), arguments.front().value});
  if (!llvm::is_contained({"malloc", "alloc", "calloc", "realloc"}, plain))
    return;
  Value *bytes = arguments[first].value;
  if (plain == "calloc")
    bytes = builder.CreateMul(bytes, arguments[first + 1].value);
  callChecker(builder, "device_allocation",
              {site(), result, bytes, builder.getInt64(plain == "calloc" || plain == "realloc")});
}

RValue Checks::call(const CallExpr &call, const FunctionDecl &callee,
                    llvm::MutableArrayRef<Argument> arguments, llvm::function_ref<RValue()> emit) {
  const bool isFromLibrary =
      !callee.range.begin || module.diagnostics.sources.isInSystemHeader(callee.range.begin);
  const bool isAllocator = llvm::is_contained({"malloc", "calloc", "realloc", "free"}, callee.name);
  if (callee.body || !(isFromLibrary || isAllocator) || !openmp.isUsersCode)
    return emit();
  checkPointerArguments(call, callee, arguments);
  if (!isDevice && callee.name.starts_with("omp_target_"))
    callChecker(builder, "routine", namedSite(module, call.range, callee.name));
  RValue result = emit();
  if (isDevice)
    noteDeviceHeap(call, callee.name, arguments, result);
  return result;
}

void Checks::reduction(const Region &region, const VariablePlan &plan, const Original &original,
                       Code combine) {
  const omp::Directive leaf = region.plan.kind;
  const RegionPlan *target = isDevice ? region.plan.enclosing(OMPD_target) : nullptr;
  const bool crossesTeams =
      target && llvm::is_contained(target->kernel->crossTeamReductions, &plan);
  const bool isSerial = leaf == OMPD_simd || leaf == OMPD_loop;
  // Where the runtime takes turns, each participant counts as making an atomic update.
  const bool takesTurns = crossesTeams || leaf == OMPD_task || leaf == OMPD_taskloop;
  const uint64_t kind = abi::Reads | abi::Writes | abi::Reduces |
                        (takesTurns ? abi::Atomically : 0UL) |
                        (plan.item->reduction->type->isAggregate() ? abi::InBulk : 0UL);
  const auto checkOriginal = [&] {
    if (isOutOfReach(region.function, *plan.item->expr, original.base))
      return;
    const SourceRange use = region.plan.uses.variables.lookup(plan.variable).first;
    llvm::Constant *terms = use.begin ? namedSite(module, use, plan.variable->name) : nullptr;
    check(objectSite(module, *plan.item->expr, kind, terms), kind, original.begin, original.bytes,
          original.base);
  };
  if (!isDevice || isSerial || takesTurns)
    checkOriginal();
  else
    region.function.emitIf(builder.CreateIsNull(region.threadNumber()), "first.thread",
                           checkOriginal);

  if (plan.item->reduction->isBuiltIn)
    combine();
  else
    unchecked(combine);
}

void Checks::unchecked(Code code) {
  if (!isDevice)
    return code();
  callChecker(builder, "combining", builder.getInt64(true));
  code();
  callChecker(builder, "combining", builder.getInt64(false));
}

/// They are read from the host's copies, which may be stale.
void Checks::checkFirstPrivates(const Region &target) {
  for (const VariablePlan &plan : target.plan.variables) {
    const VarDecl &variable = *plan.variable;
    const auto use = target.plan.uses.variables.find(&variable);
    // One that the kernel changes may be no more than a temporary to it.
    if (plan.sharing != Sharing::FirstPrivate || use == target.plan.uses.variables.end() ||
        (use->second.isModified && !plan.clause) || variable.isHidden ||
        !mayBeMapped(target.function, variable))
      continue;
    Value *address = target.function.addressOf(variable).pointer;
    const uint64_t kind = abi::Reads | abi::InBulk | abi::Passes;
    check(namedSite(module, use->second.first, variable.name, kind), kind, address,
          target.function.sizeOf(variable.type), address);
  }
}

void Checks::launch(const Region &target, llvm::MutableArrayRef<MapEntry> entries) {
  checkFirstPrivates(target);
  if (const auto written = writtenData(openmp.plans, *target.plan.onDevice))
    for (const auto &[capture, entry] : llvm::zip(target.plan.captures, entries))
      if (!written->contains(capture.variable))
        entry.type |= abi::OnlyRead;
}

/// A constructor hands over the file's static variables, and the text of its device directives.
void Checks::describeFile() {
  const Plans &plans = openmp.plans;
  llvm::StringMap<const VarDecl *> residents;
  for (const VarDecl *variable : plans.deviceVariables)
    if (variable->isDefined && !plans.isLinked(*variable) && !plans.isTeamShared(*variable))
      residents[module.symbol(*variable)->getName()] = variable;

  std::vector<llvm::Constant *> objects, lines;
  for (llvm::GlobalVariable *global :
       llvm::to_vector(llvm::make_pointer_range(module.module.globals()))) {
    const uint64_t bytes = module.module.getDataLayout().getTypeAllocSize(global->getValueType());
    if (!global->hasExactDefinition() || global->hasPrivateLinkage() || global->isThreadLocal() ||
        global->hasSection() || global->hasAppendingLinkage() || bytes == 0)
      continue;
    const VarDecl *resident = residents.lookup(global->getName());
    objects.push_back(llvm::ConstantStruct::getAnon(
        {global, builder.getInt64(bytes),
         module.stringConstant(resident ? resident->name : global->getName().split('.').first),
         builder.getInt64(resident != nullptr)}));
  }
  for (const RegionPlan *directive : plans.directives) {
    lines.push_back(sourcePlace(module, directive->directive->nameRange));
    for (const MapPlan &map : directive->maps)
      lines.push_back(sourcePlace(module, map.expr->range));
  }

  const auto table = [&](llvm::ArrayRef<llvm::Constant *> rows, const char *name) {
    llvm::Constant *all = llvm::ConstantStruct::getAnon(builder.getContext(), rows);
    return new llvm::GlobalVariable(module.module, all->getType(), true,
                                    llvm::GlobalValue::PrivateLinkage, all, name);
  };
  llvm::Function *constructor =
      module.createFunction("check.file", llvm::FunctionType::get(builder.getVoidTy(), false));
  llvm::IRBuilder<> inside(llvm::BasicBlock::Create(builder.getContext(), "entry", constructor));
  callChecker(inside, "file",
              {table(objects, "check.objects"), builder.getInt64(objects.size()),
               table(lines, "check.lines"), builder.getInt64(lines.size())});
  inside.CreateRetVoid();
  llvm::appendToGlobalCtors(module.module, constructor, /*Priority=*/100);
}

void Checks::finish() {
  if (!isDevice)
    describeFile();
  checkRuntimeCalls(module.module, isDevice);
}

} // namespace ompc
