// The constructs that only move data. Each is a call or two into the host runtime, with the same
// offload arrays as a launch has.
#include "codegen/host/Host.h"
#include "codegen/offload/Offload.h"

namespace ompc {

using llvm::OpenMPIRBuilder, llvm::Value;

/// `use_device_ptr` and `use_device_addr`.
static void bindToDevice(const Region &region, omp::Clause kind, const ListItem &item,
                         Value *device) {
  FunctionEmitter &function = region.function;
  const VarDecl &variable = *item.variable;
  const auto translated = [&](Value *host) {
    return region.call(Entry::DeviceAddress, {device, host});
  };
  const LValue original = function.addressOf(variable);
  if (kind == OMPC_use_device_addr && !rootOf(*item.expr).pointer)
    return function.bind(variable, translated(original.pointer));
  Value *pointer = translated(function.load(original));
  function.store(function.declare(variable), pointer);
}

void emitDataConstruct(const Region &region) {
  const host::TargetTask task(region);
  const std::vector<MapEntry> entries = emitMapEntries(region);
  Value *device = region.device();
  OffloadArrays arrays(entries);

  const auto columns = [&](InsertPoint) -> OpenMPIRBuilder::MapInfosTy & { return arrays.columns; };
  const auto emitBody = [&](InsertPoint place, OpenMPIRBuilder::BodyGenTy part) {
    region.resume(place);
    if (part == OpenMPIRBuilder::BodyGenTy::NoPriv) {
      const FunctionEmitter::Scope scope(region.function);
      for (const omp::Clause kind : {OMPC_use_device_ptr, OMPC_use_device_addr})
        for (const ListItem *item : region.plan.itemsOf(kind))
          bindToDevice(region, kind, *item, device);
      region.emitContents();
    }
    return OpenMPIRBuilder::InsertPointOrErrorTy(region.builder.saveIP());
  };
  const omp::Directive kind = region.plan.kind;
  omp::RuntimeFunction entry = kind == OMPD_target_update ? OMPRTL___tgt_target_data_update_mapper
                               : kind == OMPD_target_enter_data
                                   ? OMPRTL___tgt_target_data_begin_mapper
                                   : OMPRTL___tgt_target_data_end_mapper;
  using Body = llvm::function_ref<OpenMPIRBuilder::InsertPointOrErrorTy(
      InsertPoint, OpenMPIRBuilder::BodyGenTy)>;
  task.run([&] {
    region.resume(region.openmp.builder.createTargetData(
        region.builder, region.function.allocaPoint(), region.builder.saveIP(), device,
        /*IfCond=*/nullptr, arrays.info, columns, arrays.mapperOf, &entry,
        region.plan.body ? Body(emitBody) : nullptr, nullptr, region.ident()));
    releaseLists(region, entries);
  });
}

} // namespace ompc
