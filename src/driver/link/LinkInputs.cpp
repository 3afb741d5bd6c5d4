// Reads the link line as GNU ld does, far enough to know which members of archives it will take.
#include "driver/link/LinkInputs.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Object/ELFObjectFile.h>

namespace ompc {
namespace {

using llvm::StringRef;
using Unit = LinkInputs::Unit;

struct Symbols {
  std::vector<std::string> defined, needed;
};

Symbols hostSymbols(const Unit &unit) {
  using llvm::object::SymbolRef;
  const auto &elf = llvm::cast<llvm::object::ELFObjectFileBase>(*unit.object);
  Symbols symbols;
  for (const SymbolRef &symbol :
       elf.isRelocatableObject() ? elf.symbols() : elf.getDynamicSymbolIterators()) {
    uint32_t flags = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
    std::string name = llvm::expectedToOptional(symbol.getName()).value_or("").str();
    if (!(flags & SymbolRef::SF_Global))
      continue;
    if (!(flags & SymbolRef::SF_Undefined))
      symbols.defined.push_back(name);
    else if (!(flags & SymbolRef::SF_Weak))
      symbols.needed.push_back(name);
  }
  return symbols;
}

/// Damaged bitcode has no symbols here, and is reported if it comes to be linked.
Symbols deviceSymbols(llvm::ArrayRef<DeviceCode> code) {
  Symbols symbols;
  for (const DeviceCode &each : code) {
    llvm::LLVMContext context;
    auto module = llvm::expectedToOptional(llvm::getLazyBitcodeModule({each.bitcode, ""}, context));
    if (!module)
      continue;
    for (const llvm::GlobalValue &symbol : (*module)->global_values())
      if (!symbol.hasLocalLinkage() && !symbol.hasExternalWeakLinkage())
        (symbol.isDeclarationForLinker() ? symbols.needed : symbols.defined)
            .push_back(symbol.getName().str());
  }
  return symbols;
}

/// A linker's symbol table, for the host or for the devices.
class Resolver {
public:
  explicit Resolver(Symbols (*symbolsOf)(const Unit &)) : symbolsOf(symbolsOf) {}

  void add(const Symbols &symbols) {
    defined.insert_range(symbols.defined);
    llvm::append_range(needed, symbols.needed);
  }

  void take(const Unit &unit) {
    if (taken.insert(&unit))
      add(symbolsOf(unit));
  }

  /// Takes the members that define what is missing, and those that these need in turn.
  void search(llvm::ArrayRef<const Unit *> members) {
    llvm::StringMap<const Unit *> definers;
    for (const Unit *member : members)
      for (const std::string &name : symbolsOf(*member).defined)
        definers.try_emplace(name, member);
    std::vector<std::string> stillMissing;
    while (!needed.empty())
      for (const std::string &name : std::exchange(needed, {})) {
        if (defined.contains(name))
          continue;
        if (const Unit *definer = definers.lookup(name))
          take(*definer);
        else
          stillMissing.push_back(name);
      }
    needed = std::move(stillMissing);
  }

  llvm::SetVector<const Unit *> taken;

private:
  Symbols (*symbolsOf)(const Unit &);
  llvm::StringSet<> defined;
  std::vector<std::string> needed;
};

} // namespace

LinkInputs::LinkInputs(Session &session, llvm::ArrayRef<Input> inputs)
    : session(session), files(inputs.size()), libraryFolders(session.options.link.libraryFolders),
      prefersShared(!session.options.link.isStatic) {
  for (auto [input, file] : llvm::zip(inputs, files))
    if (input.kind == Input::Kind::LinkerFile)
      file = open(input.text);
    else if (input.kind == Input::Kind::LinkerWord)
      readLinkerWord(std::exchange(pendingOption, "") + input.text, file);
}

void LinkInputs::readLinkerWord(StringRef word, File &file) {
  if (word.starts_with("--"))
    word = word.drop_front(); // ld takes its long options with one dash or two
  if (word == "-l" || word == "-L")
    pendingOption = word;
  else if (word == "-u" || word == "-undefined")
    pendingOption = "-undefined=";
  else if (word == "-whole-archive" || word == "-no-whole-archive")
    wholeArchives = word == "-whole-archive";
  else if (word == "-Bstatic" || word == "-Bdynamic")
    prefersShared = word == "-Bdynamic";
  else if (word.consume_front("-undefined=") || word.consume_front("-require-defined="))
    requiredSymbols.push_back(word.str());
  else if (word.consume_front("-L"))
    libraryFolders.push_back(word.str());
  else if (word.consume_front("-l"))
    file = open(findLibrary(word).value_or(""));
  else if (word.ends_with(".a") || word.ends_with(".o"))
    file = open(word.str());
}

std::optional<std::string> LinkInputs::findLibrary(StringRef name) const {
  std::vector<std::string> fileNames = {("lib" + name + ".so").str(), ("lib" + name + ".a").str()};
  if (name.consume_front(":"))
    fileNames = {name.str()};
  else if (!prefersShared)
    fileNames.erase(fileNames.begin());

  std::vector<std::string> folders = libraryFolders;
  llvm::append_range(folders, session.options.link.standardFolders);
  for (const std::string &folder : folders)
    for (const std::string &fileName : fileNames)
      if (std::string path = folder + "/" + fileName; llvm::sys::fs::exists(path))
        return path;
  return std::nullopt;
}

/// What is missing, or is neither an object nor an archive, is for the linker to judge.
LinkInputs::File LinkInputs::open(const std::string &path) {
  File file;
  auto contents = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
  if (!contents)
    return file;
  session.protectInput(path);
  llvm::MemoryBufferRef bytes = *buffers.emplace_back(std::move(*contents));

  auto archive = llvm::expectedToOptional(llvm::object::Archive::create(bytes));
  if (!archive) {
    addUnit(file, bytes, path);
    return file;
  }
  file.isArchive = true;
  file.isTakenWhole = wholeArchives;
  llvm::Error damage = llvm::Error::success();
  for (const llvm::object::Archive::Child &child : (*archive)->children(damage))
    if (auto member = llvm::expectedToOptional(child.getMemoryBufferRef()))
      addUnit(file, *member, llvm::formatv("{0}({1})", path, member->getBufferIdentifier()));
  llvm::consumeError(std::move(damage));
  binaries.push_back(std::move(*archive)); // a thin archive owns its members' bytes
  return file;
}

void LinkInputs::addUnit(File &file, llvm::MemoryBufferRef bytes, const std::string &origin) {
  auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(bytes));
  if (!object || !(*object)->isELF())
    return;
  Unit &unit = file.units.emplace_back(object->get());
  if (unit.object->isRelocatableObject())
    unit.code = extractDeviceCode(*unit.object, origin, session.diagnostics);
  binaries.push_back(std::move(*object));
}

void LinkInputs::setCompiledObject(size_t place, const std::string &path) {
  files[place] = open(path);
}

std::vector<DeviceCode> LinkInputs::objectCode() const {
  std::vector<DeviceCode> code;
  for (const File &file : files)
    for (const Unit &unit : file.units)
      if (!file.isArchive)
        llvm::append_range(code, unit.code);
  return code;
}

bool LinkInputs::archivesHaveDeviceCode() const {
  return llvm::any_of(files, [](const File &file) {
    return file.isArchive &&
           llvm::any_of(file.units, [](const Unit &unit) { return !unit.code.empty(); });
  });
}

std::vector<DeviceCode> LinkInputs::archiveCode(llvm::ArrayRef<DeviceCode> otherCode) const {
  Resolver host(hostSymbols);
  host.add({.needed = requiredSymbols});
  std::vector<const Unit *> allMembers;
  for (const File &file : files) {
    auto units = llvm::to_vector(llvm::make_pointer_range(file.units));
    if (file.isArchive)
      llvm::append_range(allMembers, units);
    if (!file.isTakenWhole)
      host.search(units);
    else
      for (const Unit *unit : units)
        host.take(*unit);
  }
  // What an earlier archive could still supply is supplied by --start-group, or the link fails.
  host.search(allMembers);

  Resolver devices([](const Unit &unit) { return deviceSymbols(unit.code); });
  devices.add(deviceSymbols(otherCode));
  for (const Unit *member : allMembers)
    if (host.taken.contains(member))
      devices.take(*member);
  devices.search(allMembers);

  std::vector<DeviceCode> code;
  for (const Unit *member : devices.taken)
    llvm::append_range(code, member->code);
  return code;
}

} // namespace ompc
