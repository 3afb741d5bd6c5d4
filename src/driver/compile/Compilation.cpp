// Runs the front end over a file, and code generation for each target.
#include "driver/compile/Compilation.h"

#include "frontend/ast/TranslationUnit.h"
#include "frontend/parse/Parse.h"
#include "frontend/plan/Plans.h"

#include <llvm/Support/DJB.h>

namespace ompc {

Compilation::Compilation(Session &session, const Input &input, std::vector<Target> devices)
    : input(input), diagnostics(sources, llvm::errs(), session.options.diagnostics),
      codegen(session.options.codegen), session(session), crashContext(input.text, &sources),
      preprocessorOptions(session.options.preprocessor) {
  codegen.devices = std::move(devices);
  if (input.kind == Input::Kind::PreprocessedC) {
    preprocessorOptions.macros.clear();
    preprocessorOptions.forcedIncludes.clear();
  }
  preprocessor = std::make_unique<Preprocessor>(session.readSource(input.text), preprocessorOptions,
                                                sources, diagnostics);
}

Compilation::~Compilation() = default;

void Compilation::finishReading() {
  if (diagnostics.hasErrors())
    throw Reported{};
  for (const Dependency &header : headers())
    session.protectInput(header.path);
  sources.currentPlace = {};
}

std::string Compilation::preprocess() {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (session.options.printMacros)
    preprocessor->printMacros(out);
  else
    preprocessor->printText(out, session.options.withLineMarkers);
  finishReading();
  return text;
}

const TranslationUnit &Compilation::parse() {
  if (!unit) {
    unit = std::make_unique<TranslationUnit>();
    unit->fileName = input.text == "-" ? "<stdin>" : input.text;
    unit->fingerprint = llvm::djbHash(session.options.output);
    LanguageOptions language{.isC89 = preprocessorOptions.standard == 1989};
    for (const Target &device : codegen.devices)
      language.devices.push_back(planOptionsFor(device, codegen).device);
    ompc::parse(*preprocessor, *unit, diagnostics, std::move(language));
    finishReading();
  }
  return *unit;
}

EmittedModule Compilation::emit(llvm::LLVMContext &context, const Target &target) {
  EmittedModule emitted = emitModule(context, parse(), target, codegen, diagnostics);
  if (diagnostics.hasErrors())
    throw Reported{};
  sources.currentPlace = {};
  return emitted;
}

std::vector<DeviceCode> Compilation::emitForDevices() {
  std::vector<DeviceCode> code;
  for (const Target &device : codegen.devices) {
    llvm::LLVMContext context;
    // Remarks take the user's names from the values, and need places too.
    context.setDiscardValueNames(!codegen.debugInfo && !codegen.lineTables);
    const auto [module, usesDevices] = emit(context, device);
    if (!usesDevices)
      return {};
    code.push_back({input.text, device, codegen, toBitcode(*module)});
  }
  return code;
}

FileCode Compilation::emitAll(llvm::LLVMContext &hostContext) {
  FileCode code = {emitForDevices(), emit(hostContext, Target{}).module};
  unit.reset();
  return code;
}

} // namespace ompc
