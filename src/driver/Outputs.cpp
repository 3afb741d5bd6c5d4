// The stages that end at one file's output: -M, -E, --explain, -fsyntax-only, -S and -c.
#include "driver/Outputs.h"

#include "codegen/machine/Backend.h"
#include "driver/ExplainJob.h"
#include "driver/compile/Compilation.h"
#include "driver/compile/LlvmContext.h"
#include "driver/link/DeviceLink.h"
#include "driver/options/MakeRule.h"

#include <llvm/Support/Path.h>

namespace ompc {
namespace {

using llvm::StringRef;

std::string withExtension(StringRef path, StringRef extension) {
  llvm::SmallString<128> changed(path);
  llvm::sys::path::replace_extension(changed, extension);
  return changed.str().str();
}

/// Like cc, ompc writes to the current folder wherever the source is.
std::string defaultName(const Input &input, StringRef extension) {
  return withExtension(llvm::sys::path::filename(input.text), extension);
}

std::string outputPath(const Options &options, const Input &input) {
  if (!options.output.empty())
    return options.output;
  if (options.stage <= Stage::Preprocess)
    return "-";
  if (options.stage == Stage::Explain)
    return options.explainsAsPage ? defaultName(input, "html") : "-";
  if (options.stage == Stage::Assembly)
    return defaultName(input, options.emitLlvm ? "ll" : "s");
  return defaultName(input, options.emitLlvm ? "bc" : "o");
}

std::string printIr(const llvm::Module &module, Stage stage) {
  if (stage == Stage::Object)
    return toBitcode(module);
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return text;
}

std::string compileDeviceOnly(Session &session, Compilation &compilation) {
  const Options &options = session.options;
  Target device = compilation.codegen.devices.front();
  LlvmContext context(options.remarks);
  std::unique_ptr<llvm::Module> module = compilation.emit(context, device).module;
  if (!options.emitLlvm || options.codegen.optimization > 0) {
    using enum DevicePipeline::Goal;
    devicePipeline(options, device, compilation.codegen, compilation.diagnostics)
        .run(*module, options.emitLlvm ? OneFileAsIr : OneFile);
    context.report(compilation.diagnostics);
  }
  if (options.emitLlvm)
    return printIr(*module, options.stage);
  std::string text = Backend(device, options.codegen).compile(*module, Backend::Output::Assembly);
  context.report(compilation.diagnostics);
  return text;
}

/// Device code is optimised at the link, but whoever asks for remarks wants them now.
void showDeviceRemarks(Session &session, Compilation &compilation) {
  const Options &options = session.options;
  for (const Target &device : compilation.codegen.devices) {
    LlvmContext context(options.remarks);
    const auto [module, usesDevices] = compilation.emit(context, device);
    if (usesDevices)
      devicePipeline(options, device, compilation.codegen, compilation.diagnostics)
          .run(*module, DevicePipeline::Goal::OneFile);
    context.report(compilation.diagnostics);
  }
}

std::string compileHost(Session &session, Compilation &compilation) {
  const Options &options = session.options;
  LlvmContext context(options.remarks);
  context.setDiscardValueNames(!options.emitLlvm);
  if (options.remarks.any() && options.stage != Stage::Check)
    showDeviceRemarks(session, compilation);
  const auto [deviceCode, module] = compilation.emitAll(context);
  if (options.stage == Stage::Check)
    return "";

  Backend backend(Target{}, options.codegen);
  if (!options.emitLlvm || options.codegen.optimization > 0)
    backend.optimize(*module);
  std::string bytes;
  if (options.emitLlvm) {
    bytes = printIr(*module, options.stage);
  } else {
    embed(*module, deviceCode);
    using enum Backend::Output;
    bytes = backend.compile(*module, options.stage == Stage::Assembly ? Assembly : Object);
  }
  context.report(compilation.diagnostics);
  return bytes;
}

void compileC(Session &session, const Input &input) {
  const Options &options = session.options;
  Compilation compilation(session, input, chosenDevices(options));
  std::string bytes = options.stage <= Stage::Preprocess ? compilation.preprocess()
                      : options.stage == Stage::Explain  ? explainFile(session, compilation)
                      : options.deviceOnly               ? compileDeviceOnly(session, compilation)
                                                         : compileHost(session, compilation);
  writeMakeRule(session, compilation);
  if (options.stage != Stage::Dependencies && options.stage != Stage::Check)
    session.write(outputPath(options, input), bytes);
}

} // namespace

std::vector<Target> chosenDevices(const Options &options) {
  return options.devices.empty() ? std::vector{*Target::device("vgpu")} : options.devices;
}

void compileAlone(Session &session, const Input &input) {
  const Options &options = session.options;
  if (input.isC())
    compileC(session, input);
  else if (input.isAssembly() && options.stage == Stage::Object)
    session.write(outputPath(options, input),
                  session.read(assemble(session, input, "assembled.o"))->getBuffer());
  else if (input.kind != Input::Kind::LinkerWord)
    session.diagnostics.warn("unused-input"_id, {},
                             "'{0}' is not used, since ompc stops before the stage that reads it",
                             input.text);
}

void writeMakeRule(Session &session, const Compilation &compilation) {
  const Options &options = session.options;
  if (!options.dependencies.wanted)
    return;
  const Input &input = compilation.input;
  bool outputIsTarget = !options.output.empty() && options.stage >= Stage::Assembly;
  std::string target = outputIsTarget ? options.output : defaultName(input, "o");

  std::string path = options.dependencies.file;
  if (path.empty() && options.stage == Stage::Dependencies)
    path = outputPath(options, input);
  else if (path.empty())
    path = withExtension(options.output.empty() ? target : options.output, "d");
  session.write(path, makeRule(options.dependencies, target, input.text, compilation.headers()));
}

std::string assemble(Session &session, const Input &input, const llvm::Twine &objectName) {
  const PreprocessorOptions &preprocessor = session.options.preprocessor;
  std::string object = session.temporary(objectName);
  Command arguments = {"-c", "-o", object};
  for (const MacroOption &macro : preprocessor.macros)
    arguments.push_back((macro.isUndefine ? "-U" : "-D") + macro.text);
  for (const std::string &folder : preprocessor.includeFolders)
    arguments.push_back("-I" + folder);
  llvm::append_values(arguments, "-x",
                      input.kind == Input::Kind::Assembly ? "assembler" : "assembler-with-cpp",
                      input.text);
  session.runCc(arguments, "assemble '" + input.text + "'");
  return object;
}

} // namespace ompc
