// Both take one pointer-sized argument for each capture. A kernel also gets LLVM's launch
// environment before them and, if it reduces across teams, its buffer after them.
#include "codegen/offload/Kernels.h"

#include "abi/Kernel.h"
#include "codegen/host/Tasks.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/loops/Worksharing.h"
#include "frontend/ast/Constant.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {
namespace {

void bindArguments(const Region &region, unsigned first) {
  for (const auto &[index, capture] : llvm::enumerate(region.plan.captures))
    unpack(region, capture, region.function.function.getArg(first + index));
}

int32_t constantOr0(const Expr *expr) {
  const auto value = expr ? evaluateInteger(*expr) : std::nullopt;
  return value ? int32_t(value->getExtValue()) : 0;
}

/// Emits the kernel environment, and the call that sorts the threads into workers and the others.
void emitKernelStart(const Region &region) {
  const KernelPlan &plan = *region.plan.kernel;
  llvm::Function &kernel = region.function.function;
  llvm::OpenMPIRBuilder::TargetKernelDefaultAttrs attributes;
  const bool isGeneric = plan.shape == KernelShape::Generic;
  attributes.ExecFlags = isGeneric ? OMP_TGT_EXEC_MODE_GENERIC : OMP_TGT_EXEC_MODE_SPMD;
  attributes.MaxTeams = {plan.traits & abi::HasTeams ? constantOr0(plan.teams) : 1};
  // A generic kernel has a warp more than its limit, and the launcher would take that from it.
  attributes.MaxThreads = {
      isGeneric ? 0 : std::min<int32_t>(constantOr0(plan.threadLimit), abi::MaxTeamSize)};
  region.resume(region.openmp.builder.createTargetInit(region.builder, attributes));
  kernel.removeFnAttr("nvvm.maxclusterrank"); // that bounds a cluster, not the league

  // The builder knows places only from debug information, and nothing of ompc's traits.
  llvm::GlobalVariable *environment =
      kernel.getParent()->getNamedGlobal(plan.symbol + "_kernel_environment");
  auto *old = cast<llvm::ConstantStruct>(environment->getInitializer());
  environment->setInitializer(llvm::ConstantStruct::get(
      old->getType(), old->getOperand(0), region.ident(plan.traits), old->getOperand(2)));
}

/// Each thread has its own copy of every private variable, and goes straight to the loop.
void emitFlatContents(const Region &region) {
  for (const RegionPlan *leaf : llvm::drop_begin(region.plan.kernel->chain)) {
    const Region inner{region.openmp, region.function, *leaf};
    for (const VarDecl *variable : leaf->precomputed)
      region.function.define(*variable);
    if (leaf->kind == OMPD_for)
      return emitGridLoop(inner);
    const Privates privates(inner, Privates::WithoutReductions);
  }
}

void emitKernelBody(const Region &region) {
  const KernelPlan &plan = *region.plan.kernel;
  llvm::Function &kernel = region.function.function;
  emitKernelStart(region);
  region.openmp.reductionSlots = {kernel.getArg(kernel.arg_size() - 1), region.builder.getInt64(0)};
  {
    const FunctionEmitter::Scope scope(region.function);
    bindArguments(region, 1);
    const Privates privates(region);
    if (plan.shape == KernelShape::Flat)
      return emitFlatContents(region);
    region.emitContents();
  }
  region.openmp.builder.createTargetDeinit(region.builder);
}

} // namespace

HostKernel emitHostKernel(const Region &region) {
  OpenMPEmitter &openmp = region.openmp;
  const std::string &symbol = region.plan.onDevice->kernel->symbol;
  llvm::Module &module = openmp.module.module;
  if (llvm::Function *known = module.getFunction(symbol))
    return {known, module.getNamedGlobal(symbol + ".region_id")};

  llvm::Function *fallback = outline(
      region.openmp, region.plan, symbol, parametersOf(region.builder, region.plan),
      [](const Region &inside) {
        bindArguments(inside, 0);
        const Privates privates(inside);
        // As on a device, the region's tasks end with it.
        const auto isTask = [](const RegionPlan *r) {
          return r->kind == OMPD_task || r->kind == OMPD_taskloop;
        };
        if (llvm::any_of(inside.plan.uses.regions, isTask) && !inside.plan.sibling(OMPD_teams))
          inTaskgroup(inside, [&] { inside.emitContents(); });
        else
          inside.emitContents();
      });
  fallback->addFnAttr(llvm::Attribute::NoInline);

  // It leads to a symbol that only ompc's link supplies, so no other link can leave the kernel out.
  llvm::Constant *hosted =
      module.getOrInsertGlobal("__ompc_hosted_device", region.builder.getInt32Ty());
  auto *identifier =
      new llvm::GlobalVariable(module, region.builder.getPtrTy(), true,
                               llvm::GlobalValue::InternalLinkage, hosted, symbol + ".region_id");
  openmp.builder.createOffloadEntry(identifier, fallback, 0, 0, llvm::GlobalValue::WeakAnyLinkage);
  return {fallback, identifier};
}

void emitKernel(OpenMPEmitter &openmp, const RegionPlan &target) {
  llvm::IRBuilder<> &builder = openmp.module.builder;
  std::vector<Parameter> parameters = parametersOf(builder, target);
  parameters.insert(parameters.begin(), {builder.getPtrTy(), "launch.environment"});
  if (!target.kernel->crossTeamReductions.empty())
    parameters.push_back({builder.getPtrTy(), "reduction.buffer"});

  llvm::Function *kernel =
      outline(openmp, target, target.kernel->symbol, parameters, emitKernelBody);
  kernel->setLinkage(llvm::GlobalValue::WeakODRLinkage);
  kernel->setVisibility(llvm::GlobalValue::ProtectedVisibility);
  kernel->setCallingConv(openmp.module.target.kind == Target::Kind::Amd
                             ? llvm::CallingConv::AMDGPU_KERNEL
                             : llvm::CallingConv::PTX_Kernel);
  openmp.builder.createOffloadEntry(kernel, kernel, 0, 0, llvm::GlobalValue::WeakAnyLinkage);
}

} // namespace ompc
