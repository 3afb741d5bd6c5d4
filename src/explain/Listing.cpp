// Takes places from the IR's line tables, and from the `.loc` directives of assembly.
#include "explain/Listing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ompc::explain {
namespace {

using llvm::StringRef;

/// Notes on which line of the printed module each instruction falls.
struct LineFinder : llvm::AssemblyAnnotationWriter {
  explicit LineFinder(const llvm::Module &module) {
    for (const llvm::Function &function : module)
      for (const llvm::Instruction &instruction : llvm::instructions(function))
        if (const llvm::DILocation *location = instruction.getDebugLoc())
          ofInstruction[&instruction] = {location->getFilename(), location->getLine()};
  }

  void emitInstructionAnnot(const llvm::Instruction *instruction,
                            llvm::formatted_raw_ostream &out) override {
    ofLine[out.getLine()] = ofInstruction.lookup(instruction);
  }

  llvm::DenseMap<const llvm::Instruction *, Position> ofInstruction;
  llvm::DenseMap<size_t, Position> ofLine;
};

/// From the comment in `.loc 1 12 5  // sum.c:12:5`, to which inlined code adds ` @[ caller ]`.
Position placeOfLoc(StringRef directive) {
  const StringRef comment = directive.substr(directive.find_first_of("/;")).split(' ').second;
  const auto [file, line] = comment.split(" @[").first.rsplit(':').first.rsplit(':');
  Position place{file};
  llvm::to_integer(line, place.line);
  return place;
}

bool isForDebugger(StringRef line) {
  return llvm::any_of(std::array{".file", ".loc\t", ".cfi_", ".Ltmp", "$L__tmp", "$L__func_"},
                      [&](StringRef start) { return line.starts_with(start); });
}

} // namespace

std::vector<Listing::Line> listIr(const llvm::Module &module) {
  const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  LineFinder finder(*copy);
  llvm::StripDebugInfo(*copy);
  std::string text;
  llvm::raw_string_ostream out(text);
  copy->print(out, &finder);

  std::vector<Listing::Line> lines;
  for (const StringRef line : llvm::split(StringRef(text).rtrim(), '\n'))
    lines.push_back({line.str(), finder.ofLine.lookup(lines.size())});
  return lines;
}

std::vector<Listing::Line> listAssembly(StringRef assembly) {
  std::vector<Listing::Line> lines;
  Position place;
  for (const StringRef line : llvm::split(assembly.split("\t.section\t.debug_").first, '\n')) {
    const StringRef text = line.ltrim();
    if (text.starts_with(".loc\t"))
      place = placeOfLoc(text);
    else if (text.contains("-- End function"))
      place = {};
    const bool isInstruction = line.starts_with("\t") && !text.empty() &&
                               (llvm::isAlpha(text.front()) || text.front() == '@');
    if (!isForDebugger(text))
      lines.push_back({line.str(), isInstruction ? place : Position()});
  }
  return lines;
}

} // namespace ompc::explain
