// Reports the symbols that a program's device code uses and that no device has. It changes no code.
// What runs on the virtual GPU must run on a real one, so it may use no more of the host's C
// library than a real one has.
#include "codegen/pipeline/Passes.h"

#include "frontend/library/Routines.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

#include <llvm/IR/Constants.h>

namespace ompc {
namespace {

constexpr llvm::StringRef UseMetadata = "ompc.use";
enum UseField { Name, File, Line, Column, Length, LineText, IsFromLibrary, IsDeclared };

bool needsMathLibrary(const llvm::Function &function) {
  const Routine &routine = routineNamed(function.getName());
  return (routine.has(Routine::Math) && routine.has(Routine::FromHost)) ||
         llvm::any_of(function, [](const llvm::BasicBlock &block) {
           return llvm::any_of(block, [](const llvm::Instruction &instruction) {
             const auto *call = dyn_cast<llvm::CallInst>(&instruction);
             const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
             return callee && (callee->getName().starts_with("__nv_") ||
                               callee->getName().starts_with("__ocml_"));
           });
         });
}

bool isCallWithUsedResult(const llvm::User *user) {
  return isa<llvm::CallInst>(user) && !user->use_empty();
}

/// A use from another run of the compiler, made into a place that diagnostics can show.
struct RecordedUse {
  RecordedUse(const llvm::GlobalObject &global, const SourceManager &sources)
      : name(global.getName()) {
    const llvm::MDNode *node = global.getMetadata(UseMetadata);
    if (!node)
      return;
    const auto text = [&](UseField field) {
      return cast<llvm::MDString>(node->getOperand(field))->getString();
    };
    const auto number = [&](UseField field) { return unsigned(std::stoul(text(field).str())); };
    name = text(Name);
    isFromLibrary = number(IsFromLibrary);
    isDeclared = node->getNumOperands() > IsDeclared && number(IsDeclared);
    auto &growing = const_cast<SourceManager &>(sources);
    const llvm::StringRef file = growing.save(text(File));
    const uint32_t start = growing.addFile(file, growing.save(text(LineText))).start;
    growing.addLineMark({start}, file, number(Line), false);
    const auto at = [&](size_t column) {
      return SourceLocation{uint32_t(start + std::min(column, text(LineText).size()))};
    };
    range = {at(number(Column) - 1), at(number(Column) - 1 + number(Length))};
  }

  llvm::StringRef name;
  SourceRange range;
  bool isFromLibrary = false, isDeclared = false;
};

} // namespace

void recordUse(llvm::GlobalObject &declaration, const SymbolDecl &decl, SourceRange use,
               bool isDeclaredForDevice, const SourceManager &sources) {
  const Position position = sources.position(use.begin);
  const bool isFromLibrary = !decl.range.begin || sources.isInSystemHeader(decl.range.begin);
  const std::string fields[] = {decl.name.str(),
                                position.file.str(),
                                std::to_string(position.line),
                                std::to_string(position.column),
                                std::to_string(decl.name.size()),
                                sources.lineText(use.begin).str(),
                                std::to_string(isFromLibrary),
                                std::to_string(isDeclaredForDevice)};
  llvm::SmallVector<llvm::Metadata *> operands;
  for (const std::string &field : fields)
    operands.push_back(llvm::MDString::get(declaration.getContext(), field));
  declaration.setMetadata(UseMetadata, llvm::MDNode::get(declaration.getContext(), operands));
}

SourceRange placeOfUse(const llvm::GlobalObject &declaration, const SourceManager &sources) {
  return RecordedUse(declaration, sources).range;
}

bool isLibraryFunction(llvm::StringRef name, const llvm::Module &runtime) {
  const llvm::Function *defined = runtime.getFunction(name);
  return (defined && !defined->isDeclaration() && !defined->hasLocalLinkage()) ||
         routineNamed(name).has(Routine::FromHost);
}

void checkUndefined(const llvm::Module &module, const llvm::Module &runtime, const Target &target,
                    bool hasMathLibrary, Diagnostics &diagnostics) {
  for (const llvm::GlobalObject &global : module.global_objects()) {
    const llvm::StringRef name = global.getName();
    if (!global.isDeclaration() || global.use_empty() || name.starts_with("llvm.") ||
        (name.starts_with("__ompc_check_") && target.kind == Target::Kind::VirtualGpu))
      continue;
    const llvm::Function *supplied = runtime.getFunction(name);
    const bool lacksMath =
        target.isHardwareGpu() && !hasMathLibrary && supplied && needsMathLibrary(*supplied);
    const bool lacksResult = target.isHardwareGpu() && routineNamed(name).has(Routine::Prints) &&
                             supplied && llvm::any_of(global.users(), isCallWithUsedResult);
    if (isa<llvm::Function>(global) && isLibraryFunction(name, runtime) && !lacksMath &&
        !lacksResult)
      continue;

    const RecordedUse use(global, diagnostics.sources);
    if (lacksResult)
      diagnostics.error("printf-result"_id, use.range,
                        "a GPU leaves the formatting of '{0}' to the host, so a kernel cannot use "
                        "the length that it returns",
                        use.name);
    else if (lacksMath && target.kind == Target::Kind::Nvidia)
      diagnostics
          .warn("simulator-only-math"_id, use.range,
                "'{0}' needs CUDA's libdevice, which was not found, so only the simulator can run "
                "this program's kernels",
                use.name)
          .note({}, "'ompc --doctor' says how to get it");
    else if (lacksMath)
      diagnostics
          .error("no-device-math"_id, use.range,
                 "'{0}' needs ROCm's device library, which was not found", use.name)
          .note({}, "'ompc --doctor' says how to get it");
    else if (use.isFromLibrary)
      diagnostics
          .error("not-on-device"_id, use.range, "'{0}' is not available on a device", use.name)
          .note({}, "a device has math.h, printf, puts, putchar, malloc and its kin, assert, "
                    "ctype.h, the "
                    "basics of string.h, and the omp.h routines that ask about its threads");
    else
      diagnostics
          .error("undefined-on-device"_id, use.range, "'{0}' has no definition for the device",
                 use.name)
          .note({},
                "{0}a kernel cannot reach into a shared library, so link its object or a static "
                "archive",
                use.isDeclared
                    ? "it is 'declare target' here, and must be so where it is defined too; "
                    : "in the file that defines it, put it between '#pragma omp declare target' "
                      "and '#pragma omp end declare target'; ");
  }
}

} // namespace ompc
