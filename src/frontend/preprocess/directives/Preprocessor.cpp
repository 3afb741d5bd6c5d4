// Joins the stages of the preprocessor.
#include "frontend/preprocess/Preprocessor.h"

#include "frontend/preprocess/TextPrinter.h"
#include "frontend/preprocess/directives/PragmaHandler.h"
#include "frontend/preprocess/tokens/Characters.h"

namespace ompc {

using enum TokenKind;

struct Preprocessor::Stages {
  Stages(std::unique_ptr<llvm::MemoryBuffer> mainFile, const PreprocessorOptions &options,
         SourceManager &sources, Diagnostics &diagnostics)
      : sources(sources), diagnostics(diagnostics), keepsEverything(options.keepsEverything),
        macros(diagnostics), files(std::move(mainFile), options, macros, sources, diagnostics),
        expander([this] { return directives.next(); }, macros, sources, diagnostics),
        directives(files, macros, expander, sources, diagnostics),
        pragmas(options, files, macros, directives, expander) {}

  /// Takes all that one macro expands to, so that one past its limit is refused before the parser
  /// spends any time on it.
  void refill() {
    do {
      Token token = expander.next();
      if (!PragmaHandler::startsPragma(token))
        offer(token);
      else
        for (const Token &word : pragmas.handle(token))
          offer(word);
    } while (ready.empty() || expander.hasPending());
  }

  void offer(const Token &token) {
    bool isStray = token.is(Stray) || token.is(Hash) || token.is(HashHash);
    if (!isStray || keepsEverything)
      ready.push_back(token);
    else if (std::optional<Token> meant = reportStray(token, diagnostics))
      ready.push_back(*meant);
  }

  SourceManager &sources;
  Diagnostics &diagnostics;
  bool keepsEverything;
  MacroTable macros;
  FileStack files;
  MacroExpander expander;
  DirectiveReader directives;
  PragmaHandler pragmas;
  std::deque<Token> ready;
};

Preprocessor::Preprocessor(std::unique_ptr<llvm::MemoryBuffer> mainFile,
                           const PreprocessorOptions &options, SourceManager &sources,
                           Diagnostics &diagnostics)
    : stages(std::make_unique<Stages>(std::move(mainFile), options, sources, diagnostics)) {}

Preprocessor::~Preprocessor() = default;

Token Preprocessor::next() {
  if (stages->ready.empty())
    stages->refill();
  Token token = stages->ready.front();
  stages->ready.pop_front();
  stages->sources.currentPlace = token.range.begin;
  return token;
}

const std::vector<Dependency> &Preprocessor::dependencies() const {
  return stages->files.dependencies();
}

void Preprocessor::printText(llvm::raw_ostream &out, bool withLineMarkers) {
  TextPrinter printer(out, withLineMarkers, stages->sources, stages->diagnostics);
  printer.announce(stages->files.mainFile().name, false);
  for (size_t announced = 0;;) {
    Token token = next();
    for (; announced < dependencies().size(); ++announced)
      printer.announce(dependencies()[announced].path, dependencies()[announced].isSystemHeader);
    if (token.is(EndOfFile))
      return printer.endLine();
    printer.print(token);
  }
}

void Preprocessor::printMacros(llvm::raw_ostream &out) {
  while (!next().is(EndOfFile)) {
  }
  for (const Macro *macro : stages->macros.all())
    out << "#define " << macro->definition() << '\n';
}

} // namespace ompc
