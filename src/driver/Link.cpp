// sources --+-- host objects ----------------------------------------------+-- cc
//           +-- device code --+-- images -- the object that registers them --+
// objects and archives -------+
#include "driver/Link.h"

#include "codegen/target/Backend.h"
#include "driver/Compilation.h"
#include "driver/DeviceLink.h"
#include "driver/Installation.h"
#include "driver/LinkInputs.h"
#include "driver/Outputs.h"
#include "driver/Workbench.h"

#include <llvm/Support/LineIterator.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/thread.h>

namespace ompc {
namespace {

/// A module with more instructions is compiled and freed before the next is made, to save memory.
constexpr unsigned LargeModule = 200'000;

/// Compiles a host module on another thread, while the next file or the device code is compiled.
class HostJob {
public:
  HostJob(const Options &options, size_t place) : place(place), bench(options.remarks) {
    bench.context.setDiscardValueNames(true);
  }
  ~HostJob() { wait(); }

  void start(const Options &options, std::unique_ptr<llvm::Module> emitted) {
    constexpr unsigned StackSize = 128 << 20;
    module = std::move(emitted);
    thread = llvm::thread(std::optional(StackSize), [this, &options] {
      CrashContext crashContext(options.inputs[place].text);
      Backend backend(Target{}, options.codegen);
      backend.optimize(*module);
      object = backend.compile(*module, Backend::Output::Object);
    });
  }

  const std::string &finish(Diagnostics &diagnostics) {
    wait();
    bench.report(diagnostics);
    return object;
  }

  /// The source's place among the inputs.
  const size_t place;
  Workbench bench;

private:
  void wait() {
    if (thread.joinable())
      thread.join();
  }

  std::unique_ptr<llvm::Module> module;
  std::string object;
  llvm::thread thread;
};

class Link {
public:
  explicit Link(Session &session)
      : session(session), options(session.options), inputs(options.inputs) {}

  void run();

private:
  std::string objectName(size_t place) const {
    return llvm::formatv("{0}-{1}.o", place,
                         llvm::sys::path::stem(inputs[place].text).take_front(64));
  }
  void compileSources(llvm::ArrayRef<Target> devices);
  void compileSource(size_t place, llvm::ArrayRef<Target> devices);
  void finishHostJob();
  void addArchiveCode(LinkInputs &files);
  std::string registrationObject(llvm::ArrayRef<DeviceImage> images);
  Command runtimeLibraries(llvm::ArrayRef<DeviceImage> images);
  bool prefersLld() const;
  void linkHost(const Command &libraries);

  Session &session;
  const Options &options;
  /// The command line's, with each source replaced by its object once that is made.
  std::vector<Input> inputs;
  std::vector<DeviceCode> deviceCode;
  std::unique_ptr<HostJob> hostJob;
};

void Link::run() {
  for (auto [place, input] : llvm::enumerate(inputs))
    if (input.isAssembly())
      input = {Input::Kind::LinkerFile, assemble(session, input, objectName(place))};

  LinkInputs files(session, inputs);
  deviceCode = files.objectCode();
  bool followsObjects = options.devices.empty() && !deviceCode.empty();
  compileSources(followsObjects ? devicesOf(deviceCode) : chosenDevices(options));
  if (options.link.isRelocatable)
    return linkHost({});

  addArchiveCode(files);
  linkHost(runtimeLibraries(linkDevices(session, deviceCode)));
}

/// An error in one file does not hide those in the next.
void Link::compileSources(llvm::ArrayRef<Target> devices) {
  bool succeeded = true;
  for (auto [place, input] : llvm::enumerate(options.inputs))
    if (input.isC())
      succeeded &= attempt([&] { compileSource(place, devices); });
  if (!succeeded)
    throw Reported{};
}

void Link::compileSource(size_t place, llvm::ArrayRef<Target> devices) {
  Compilation compilation(session, options.inputs[place], devices);
  auto job = std::make_unique<HostJob>(options, place);
  auto [code, module] = compilation.emitAll(job->bench.context);
  if (options.link.isRelocatable)
    embed(*module, code);
  else
    std::ranges::move(code, std::back_inserter(deviceCode));

  const bool isLarge = module->getInstructionCount() > LargeModule;
  finishHostJob();
  hostJob = std::move(job);
  hostJob->start(options, std::move(module));
  if (isLarge)
    finishHostJob();
  writeMakeRule(session, compilation);
}

void Link::finishHostJob() {
  if (std::unique_ptr<HostJob> job = std::move(hostJob))
    inputs[job->place] = {
        Input::Kind::LinkerFile,
        session.temporary(objectName(job->place), job->finish(session.diagnostics))};
}

void Link::addArchiveCode(LinkInputs &files) {
  if (!files.archivesHaveDeviceCode())
    return;
  finishHostJob(); // the host's symbols decide which members are taken
  for (auto [place, input] : llvm::enumerate(options.inputs))
    if (input.isC())
      files.setCompiledObject(place, inputs[place].text);
  llvm::append_range(deviceCode, files.archiveCode(deviceCode));
}

std::string Link::registrationObject(llvm::ArrayRef<DeviceImage> images) {
  llvm::LLVMContext context;
  CodegenOptions anywhere = {.sharedLibraryCode = true};
  return session.temporary(
      "registration.o", Backend(Target{}, anywhere)
                            .compile(*emitRegistration(context, images), Backend::Output::Object));
}

Command Link::runtimeLibraries(llvm::ArrayRef<DeviceImage> images) {
  bool isChecked = options.codegen.checkOffload ||
                   llvm::any_of(deviceCode, [](auto &code) { return code.options.checkOffload; });
  bool offloads = isChecked || !images.empty();
  if (options.link.isStatic && offloads)
    throw session.diagnostics.error("static-offload"_id, {},
                                    "a program that offloads cannot be linked with '-static', "
                                    "since libomptarget is a shared library");
  if (options.link.isStatic)
    return {"-latomic"};

  Command words;
  if (offloads) {
    words.push_back(registrationObject(images));
    llvm::append_values(words, "-Wl,--whole-archive", resource("libompc-host.a"));
    if (isChecked)
      words.push_back(resource("libompc-check.a"));
    words.emplace_back("-Wl,--no-whole-archive");
    std::unique_ptr<llvm::MemoryBuffer> linkerWords = session.read(resource("host.link"));
    for (llvm::line_iterator line(*linkerWords); !line.is_at_end(); ++line)
      llvm::append_values(words, "-Xlinker", line->str());
    if (!options.link.isShared) // a library exports them anyway
      llvm::append_values(words, "-Xlinker", "--dynamic-list=" + resource("host.exports"));
    llvm::append_values(words, "-lomptarget", "-lstdc++", "-lm");
  } else if (options.preprocessor.openMP) {
    words.push_back(resource("libompc-host.a")); // for reproducible sums
  }
  words.emplace_back("-Wl,--push-state,--as-needed");
  if (offloads || options.preprocessor.openMP)
    llvm::append_values(words, "-lomp", "-L" + std::string(LlvmLibraryFolder));
  llvm::append_values(words, "-latomic", "-Wl,--pop-state");
  // Without the last flag, GNU ld spends most of a second reading libomptarget's own libraries.
  if (offloads)
    llvm::append_values(words, "-Xlinker", "-rpath=" + std::string(LlvmLibraryFolder),
                        "-Wl,--allow-shlib-undefined");
  return words;
}

/// GNU ld takes as long to read the symbols of the runtime's C++ library as ompc takes to compile a
/// small program. lld does not, but objects and flags from elsewhere may be meant for GNU ld.
bool Link::prefersLld() const {
  const auto isOurs = [](const Input &input) { return input.isC() || input.text == "-lm"; };
  return !deviceCode.empty() && options.link.ccFlags.empty() &&
         llvm::all_of(options.inputs, isOurs) && findLld();
}

void Link::linkHost(const Command &libraries) {
  finishHostJob();
  std::string output = options.output.empty() ? "a.out" : options.output;
  // A shared library records its file's name, so the draft has that name, in a folder of its own.
  llvm::sys::fs::create_directory(session.temporary("output"));
  std::string draft = session.temporary("output/" + llvm::sys::path::filename(output));

  Command arguments = options.link.ccFlags;
  if (prefersLld())
    llvm::append_values(arguments, "-fuse-ld=lld", "-B" + std::string(LlvmToolFolder));
  if (options.verbose)
    arguments.emplace_back("-v"); // CMake learns the implicit libraries from what this prints
  for (const std::string &folder : options.link.libraryFolders)
    arguments.push_back("-L" + folder);
  for (const Input &input : inputs) {
    if (input.kind == Input::Kind::LinkerWord)
      arguments.emplace_back("-Xlinker");
    arguments.push_back(input.text);
  }
  llvm::append_range(arguments, libraries);
  llvm::append_values(arguments, "-o", draft);
  session.runCc(arguments, "link '" + output + "'");

  using enum Session::Permission;
  if (llvm::sys::fs::exists(draft)) // not after -Wl,--version
    session.write(output, session.read(draft)->getBuffer(),
                  options.link.isRelocatable ? Data : Executable);
}

} // namespace

void compileAndLink(Session &session) { Link(session).run(); }

} // namespace ompc
