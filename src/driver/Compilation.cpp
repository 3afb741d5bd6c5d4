// Runs the front end over a file, and code generation for each target.
#include "driver/Compilation.h"

#include "frontend/ast/TranslationUnit.h"
#include "frontend/parse/Parse.h"

namespace ompc {

Compilation::Compilation(Session &session, const Input &input)
    : input(input), diagnostics(sources, llvm::errs(), session.options.diagnostics),
      session(session), crashContext(input.text, &sources),
      preprocessorOptions(session.options.preprocessor) {
  if (input.kind == Input::Kind::PreprocessedC) {
    preprocessorOptions.macros.clear();
    preprocessorOptions.forcedIncludes.clear();
  }
  preprocessor = std::make_unique<Preprocessor>(session.read(input.text), preprocessorOptions,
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
    ompc::parse(*preprocessor, *unit, diagnostics, {.isC89 = preprocessorOptions.standard == 1989});
    finishReading();
  }
  return *unit;
}

EmittedModule Compilation::emit(llvm::LLVMContext &context, const Target &target) {
  EmittedModule emitted =
      emitModule(context, parse(), target, session.options.codegen, diagnostics);
  if (diagnostics.hasErrors())
    throw Reported{};
  sources.currentPlace = {};
  return emitted;
}

std::vector<DeviceCode> Compilation::emitForDevices(llvm::ArrayRef<Target> devices) {
  std::vector<DeviceCode> code;
  for (const Target &device : devices) {
    llvm::LLVMContext context;
    code.push_back(
        {input.text, device, session.options.codegen, toBitcode(*emit(context, device).module)});
  }
  return code;
}

} // namespace ompc
