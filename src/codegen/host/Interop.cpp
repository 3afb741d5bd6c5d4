// `interop` and `dispatch`, with which a program hands work to a library that has kernels of its
// own. Both wait for their dependences at once, which `nowait` does not forbid.
#include "codegen/host/Host.h"

namespace ompc::host {

using llvm::Value;

void emitInterop(const Region &region) {
  llvm::OpenMPIRBuilder &openmp = region.openmp.builder;
  llvm::IRBuilder<> &builder = region.builder;
  awaitDependences(region, emitDependences(region));
  Value *device = builder.CreateTrunc(region.device(), builder.getInt32Ty());
  for (const Clause *clause : region.plan.clauses) {
    for (const ListItem &item :
         clause->kind == OMPC_depend ? std::vector<ListItem>() : clause->items) {
      Value *object = region.function.place(*item.expr).pointer;
      if (clause->kind == OMPC_init)
        openmp.createOMPInteropInit(builder, object,
                                    clause->has("targetsync") ? OMPInteropType::TargetSync
                                                              : OMPInteropType::Target,
                                    device, nullptr, nullptr, false);
      else if (clause->kind == OMPC_use)
        openmp.createOMPInteropUse(builder, object, device, nullptr, nullptr, false);
      else
        openmp.createOMPInteropDestroy(builder, object, device, nullptr, nullptr, false);
    }
  }
}

// The plan has chosen the variant. `device` sets the default device for as long as that runs.
void emitDispatch(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  awaitDependences(region, emitDependences(region));
  if (const Expr *device = region.plan.valueOf(OMPC_device)) {
    const auto makeDefault = [region](Value *number) {
      region.call(Entry::SetDefaultDevice, number);
    };
    region.function.addCleanup(std::bind_front(makeDefault, region.call(Entry::DefaultDevice)));
    makeDefault(region.integer(*device, builder.getInt32Ty()));
  }
  region.emitContents();
}

} // namespace ompc::host
