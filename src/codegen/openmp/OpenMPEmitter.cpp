// Sets OpenMPIRBuilder up, and finds each construct its plan.
#include "codegen/openmp/OpenMPEmitter.h"

#include "abi/Check.h"
#include "codegen/check/Checks.h"
#include "codegen/offload/DeclareTarget.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/data/Storage.h"
#include "codegen/sums/ReproducibleSum.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

OpenMPEmitter::OpenMPEmitter(llvm::Module &llvmModule, Plans &plans, const Target &target,
                             const CodegenOptions &options)
    : builder(llvmModule),
      module(llvmModule, builder.Builder, plans.unit, target, options, plans.diagnostics, *this),
      plans(plans) {
  llvm::OpenMPIRBuilderConfig config;
  config.setIsTargetDevice(target.isDevice());
  config.setIsGPU(target.isDevice());
  config.setOpenMPOffloadMandatory(false);
  builder.setConfig(config);
  builder.initialize();
  if (options.checkOffload)
    checks = std::make_unique<Checks>(*this);
}

OpenMPEmitter::~OpenMPEmitter() = default;

static void emitAlternatives(OpenMPEmitter &openmp, FunctionEmitter &function,
                             const ConstructStmt &construct, llvm::ArrayRef<Alternative> ways) {
  const auto emitFirst = [&] {
    const FunctionEmitter::Scope scope(function);
    const RegionPlan *plan = ways.front().plan;
    if (plan)
      emitLeaf({openmp, function, *plan});
    if (construct.body && !(plan && hasBody(*plan->directive)))
      function.emit(*construct.body);
  };
  if (!ways.front().condition)
    return emitFirst();
  function.emitIf(function.condition(*ways.front().condition), "when", emitFirst,
                  [&] { emitAlternatives(openmp, function, construct, ways.drop_front()); });
}

void OpenMPEmitter::emitConstruct(FunctionEmitter &function, const ConstructStmt &construct) {
  emitAlternatives(*this, function, construct,
                   plans.alternativesOf(construct, region, module.target.isDevice()));
}

void OpenMPEmitter::beginBody(FunctionEmitter &function, const Stmt &body) {
  allocateSkippable(*this, function, body);
  // The implicit parallel region round the whole program ends with a barrier, and target tasks may
  // still be using main's variables.
  const auto isTargetTask = [](const RegionPlan *first) {
    return first->clause(OMPC_nowait) && isTargetFamily(first->kind);
  };
  if (!region && !module.target.isDevice() && function.definition->name == "main" &&
      llvm::any_of(plans.directives, isTargetTask))
    function.addCleanup([this] { builder.createTaskwait(module.builder); });
}

llvm::Value *OpenMPEmitter::allocateLocal(FunctionEmitter &function, const VarDecl &variable) {
  return allocateOffStack(*this, function, variable);
}

llvm::Value *OpenMPEmitter::addressOfStatic(FunctionEmitter &function, const VarDecl &variable) {
  if (!module.target.isDevice())
    return nullptr;
  if (plans.isTeamShared(variable)) {
    llvm::Value *storage = teamSharedStorage(*this, variable);
    observeLocal(function, variable, storage);
    return storage;
  }
  return plans.isLinked(variable) ? loadLinkedAddress(*this, variable) : nullptr;
}

const FunctionDecl &OpenMPEmitter::chooseCallee(const CallExpr &call) {
  return plans.calleeOf(call, region, module.target.isDevice());
}

bool OpenMPEmitter::takesTerm(const LValue &target, llvm::Value *value) {
  ReproducibleSum *sum = reproducibleSums.lookup(target.pointer);
  if (sum)
    sum->add(value);
  return sum != nullptr;
}

llvm::Value *OpenMPEmitter::observeAccess(FunctionEmitter &function, const LValue &object,
                                          uint64_t kind) {
  if (const auto watcher = writeWatchers.find(object.pointer);
      (kind & abi::Writes) && watcher != writeWatchers.end())
    watcher->second();
  return checks ? checks->access(function, object, kind) : object.pointer;
}

void OpenMPEmitter::observeFence() {
  if (checks && module.target.isDevice())
    callChecker(module.builder, "flush");
}

void OpenMPEmitter::observeLocal(FunctionEmitter &function, const VarDecl &variable,
                                 llvm::Value *address) {
  if (checks)
    checks->variable(function, variable, address);
}

RValue OpenMPEmitter::observeCall(const CallExpr &call, const FunctionDecl &callee,
                                  llvm::MutableArrayRef<Argument> arguments,
                                  llvm::function_ref<RValue()> emit) {
  return checks ? checks->call(call, callee, arguments, emit) : emit();
}

std::string OpenMPEmitter::describe(llvm::StringRef first, llvm::StringRef second,
                                    SourceLocation place) const {
  const auto field = [](llvm::StringRef text) {
    std::string safe = text.str();
    llvm::replace(safe, ';', ',');
    return safe;
  };
  const Position position = module.diagnostics.sources.position(place);
  return llvm::formatv(";{0};{1};{2};{3};;", field(first), field(second), position.line,
                       position.column);
}

llvm::Constant *OpenMPEmitter::ident(const FunctionDecl &function, SourceLocation place,
                                     uint32_t traits) {
  const llvm::StringRef file = module.diagnostics.sources.position(place).file;
  const std::string text = describe(file, function.name, place);
  const auto word = [&](uint32_t value) { return module.builder.getInt32(value); };
  // The builder's getOrCreateIdent searches all the module's globals for each new one.
  llvm::Constant *fields =
      llvm::ConstantStruct::get(builder.Ident, word(0), word(uint32_t(OMP_IDENT_FLAG_KMPC)),
                                word(traits), word(text.size()), module.stringConstant(text));
  return module.constantObject(fields, llvm::Align(8), "ident");
}

} // namespace ompc
