// One C file on its way from text to LLVM modules.
#pragma once

#include "codegen/EmitModule.h"
#include "driver/compile/DeviceCode.h"
#include "driver/compile/Session.h"
#include "driver/system/Ending.h"
#include "frontend/preprocess/Preprocessor.h"

namespace ompc {

struct FileCode {
  /// Empty if the file has no use for devices.
  std::vector<DeviceCode> devices;
  std::unique_ptr<llvm::Module> host;
};

/// A method that meets an error throws Reported or Fatal.
class Compilation {
public:
  Compilation(Session &session, const Input &input, std::vector<Target> devices);
  ~Compilation();

  /// What -E prints. A file is either preprocessed or parsed, not both.
  std::string preprocess();
  /// The file is parsed once, whatever the number of targets.
  const TranslationUnit &parse();

  EmittedModule emit(llvm::LLVMContext &context, const Target &target);
  /// Emits for every target, with one module in memory at a time, and then frees the tree.
  FileCode emitAll(llvm::LLVMContext &hostContext);

  /// The headers that preprocessing or parsing has read.
  llvm::ArrayRef<Dependency> headers() const { return preprocessor->dependencies(); }

  const Input &input;
  SourceManager sources;
  Diagnostics diagnostics;
  /// The command line's, with the devices settled.
  CodegenOptions codegen;

private:
  void finishReading();
  std::vector<DeviceCode> emitForDevices();

  Session &session;
  CrashContext crashContext;
  PreprocessorOptions preprocessorOptions;
  std::unique_ptr<Preprocessor> preprocessor;
  std::unique_ptr<TranslationUnit> unit;
};

} // namespace ompc
