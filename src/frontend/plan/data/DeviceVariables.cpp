// Finds the static variables that device functions use. OpenMP wants them `declare target`, and
// programs often forget. A device copy of such a variable would silently grow old, so it has one
// only if nothing writes it. Otherwise each kernel that may reach it maps it.
#include "frontend/plan/Planning.h"

#include "abi/Maps.h"
#include "frontend/ast/Walk.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

static bool startsWithAddresses(const VarDecl &variable) {
  bool hasAddress = false;
  if (variable.initializer)
    forEachNode(*variable.initializer, [&](const Stmt &node) {
      const auto *conversion = dyn_cast<CastExpr>(&node);
      const auto *unary = dyn_cast<UnaryExpr>(&node);
      hasAddress |= (conversion && conversion->castKind == CastKind::Decay) ||
                    (unary && unary->op == UnaryOp::AddressOf);
    });
  return hasAddress;
}

/// The variables whose addresses `holder` starts with, and those that they lead to in turn.
static void collectPointees(const VarDecl &holder, llvm::SetVector<const VarDecl *> &found) {
  if (holder.initializer)
    for (const auto &[variable, use] : usesOf(*holder.initializer).variables)
      if (found.insert(variable))
        collectPointees(*variable, found);
}

void Plans::findDeviceVariables(Uses file) {
  Uses roots;
  // Those that OpenMP itself makes `declare target` (5.2, 7.8).
  llvm::SetVector<const VarDecl *> implied;
  for (const auto &[symbol, declared] : unit.openmp.declareTarget) {
    if (const auto *function = dyn_cast<FunctionDecl>(symbol); function && declared.isOnDevice) {
      roots.functions.insert({function, function->range});
    } else if (declared.isOnDevice && deviceVariables.insert(cast<VarDecl>(symbol))) {
      roots.add(*cast<VarDecl>(symbol), {symbol->range});
      collectPointees(*cast<VarDecl>(symbol), implied);
    }
  }
  for (const RegionPlan *target : targets)
    for (const auto &function : target->onDevice->uses.functions)
      roots.functions.insert(function);
  for (const SymbolDecl *symbol : unit.symbols)
    if (const auto *variable = dyn_cast<VarDecl>(symbol); variable && variable->initializer)
      file.add(usesOf(*variable->initializer));

  // An initializer's uses count only once it is known that the device has its own copy.
  Uses byFunctions;
  reachedFrom(roots);
  for (const SymbolDecl *symbol : unit.symbols)
    if (const auto found = deviceUses.find(dyn_cast<FunctionDecl>(symbol));
        found != deviceUses.end())
      byFunctions.add(found->second);
  for (const VarDecl *local : byFunctions.ownStatics)
    collectPointees(*local, implied);

  const auto mayChange = [&](const VarDecl *variable) {
    return variable->linkage != Linkage::None && !withoutArrays(variable->type).isConst &&
           !variable->isThreadLocal && !isTeamShared(*variable) &&
           !diagnostics.sources.isInSystemHeader(variable->range.begin);
  };
  deviceVariables.insert_range(llvm::make_filter_range(implied, mayChange));
  for (const auto &[variable, use] : byFunctions.variables) {
    if (!variable->hasStaticStorage || deviceVariables.contains(variable) ||
        (mayChange(variable) && deviceVariables.insert(variable) && isLinked(*variable)))
      continue;
    // The host's addresses would be of no use on a device.
    const bool keepsItsValue =
        !file.variables.lookup(variable).isModified &&
        (variable->linkage == Linkage::Internal || startsWithAddresses(*variable));
    if (mayChange(variable) && !keepsItsValue) {
      implicitMaps[variable] = abi::Implicit | abi::To | (use.isModified ? abi::From : abi::Alloc);
      diagnostics
          .warn("implicit-device-variable"_id, use.first,
                "'{0}' is used in a function that runs on the device, so each kernel that may call "
                "that function copies it, unless it is mapped already",
                variable->name)
          .note(variable->range,
                "to keep it on the device, add '#pragma omp declare target enter({0})' after this, "
                "and copy it with 'target update'",
                variable->name);
      continue;
    }
    llvm::SetVector<const VarDecl *> pointees;
    collectPointees(*variable, pointees);
    for (const VarDecl *pointee : llvm::make_filter_range(pointees, mayChange))
      if (!isResident(*pointee) && !implied.contains(pointee))
        diagnostics
            .error("variable-behind-initializer"_id, use.first,
                   "'{0}' leads a device function to '{1}', which is not 'declare target'",
                   variable->name, pointee->name)
            .note(pointee->range,
                  "make it const; or add '#pragma omp declare target enter({0})' after this, and "
                  "copy it with 'target update'",
                  pointee->name);
  }
}

} // namespace ompc
