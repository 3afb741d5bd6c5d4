// sources --+-- host objects ----------------------------------------------+-- cc
//           +-- device code --+-- images -- the object that registers them --+
// objects and archives -------+
#include "driver/Link.h"

#include "codegen/machine/Backend.h"
#include "driver/Outputs.h"
#include "driver/compile/Compilation.h"
#include "driver/compile/LlvmContext.h"
#include "driver/link/DeviceLink.h"
#include "driver/link/LinkInputs.h"
#include "driver/system/Installation.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/thread.h>

namespace ompc {
namespace {

/// A module with more instructions is compiled and freed before the next is made, to save memory.
constexpr unsigned LargeModule = 200'000;
constexpr llvm::StringRef ShippedFolder = "ompc-runtime";

/// Compiles a host module on another thread, while the next file or the device code is compiled.
class HostJob {
public:
  HostJob(const Options &options, size_t place) : place(place), context(options.remarks) {
    context.setDiscardValueNames(true);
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
    context.report(diagnostics);
    return object;
  }

  /// The source's place among the inputs.
  const size_t place;
  LlvmContext context;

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
  std::string registrationObject(llvm::ArrayRef<DeviceImage> images, Entry toolStart);
  Command runtimeLibraries(llvm::ArrayRef<DeviceImage> images);
  void shipRuntime(llvm::StringRef output) const;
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
  auto [code, module] = compilation.emitAll(job->context);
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

std::string Link::registrationObject(llvm::ArrayRef<DeviceImage> images, Entry toolStart) {
  llvm::LLVMContext context;
  CodegenOptions anywhere = {.sharedLibraryCode = true};
  return session.temporary(
      "registration.o",
      Backend(Target{}, anywhere)
          .compile(*emitRegistration(context, images, toolStart, options.link.isShared),
                   Backend::Output::Object));
}

Command Link::runtimeLibraries(llvm::ArrayRef<DeviceImage> images) {
  const auto wants = [&](bool CodegenOptions::*tool) {
    return options.codegen.*tool ||
           llvm::any_of(deviceCode, [&](auto &code) { return code.options.*tool; });
  };
  const Entry toolStart = wants(&CodegenOptions::checkOffload) ? Entry::CheckStart
                          : wants(&CodegenOptions::profile)    ? Entry::ProfileStart
                                                               : Entry::None;
  bool offloads = toolStart != Entry::None || !images.empty();
  if (options.link.isStatic && offloads)
    throw session.diagnostics.error("static-offload"_id, {},
                                    "a program that offloads cannot be linked with '-static', "
                                    "since ompc's runtime is a shared library");
  if (options.link.isStatic)
    return {"-L" + libompFolder(), "-latomic"};

  // ompc's runtime comes first where it replaces entries of libomp. A program that offloads nothing
  // needs it only for the device memory routines, and for reproducible sums.
  Command words;
  if (offloads)
    llvm::append_values(words, registrationObject(images, toolStart), resource(RuntimeLibrary));
  llvm::append_values(words, "-L" + libompFolder(), "-Wl,--push-state,--as-needed");
  // OpenMP implies threads, as in gcc. Before glibc 2.34 they are a library of their own.
  if (offloads || options.preprocessor.openMP)
    llvm::append_values(
        words, "-pthread", "-lomp", resource(RuntimeLibrary), "-Xlinker",
        "-rpath=" + (options.link.ships ? "$ORIGIN/" + ShippedFolder.str() : resourceFolder()));
  if (offloads) // A kernel has math.h without asking, so its fallback on the host must too.
    words.emplace_back("-lm");
  llvm::append_values(words, "-latomic", "-Wl,--pop-state");
  return words;
}

/// Copies what a program loads, and a machine without ompc lacks, to a folder beside it.
void Link::shipRuntime(llvm::StringRef output) const {
  llvm::SmallString<128> folder = llvm::sys::path::parent_path(output);
  llvm::sys::path::append(folder, ShippedFolder);
  llvm::sys::fs::create_directories(folder + "/simulator");
  const auto ship = [&](const std::string &from, const llvm::Twine &name) {
    session.write((folder + "/" + name).str(),
                  session.read((from + "/" + name).str())->getBuffer());
  };
  ship(resourceFolder(), RuntimeLibrary);
  ship(resourceFolder(), "simulator/libcuda.so.1");
  ship(resourceFolder(), "profile.html");
  ship(libompFolder(), LibompName);
}

/// lld is faster, but objects and flags from elsewhere may be meant for GNU ld. A download
/// cannot count on a cc that is new enough to know lld.
bool Link::prefersLld() const {
  const auto isOurs = [](const Input &input) { return input.isC() || input.text == "-lm"; };
  return !deviceCode.empty() && options.link.ccFlags.empty() &&
         llvm::all_of(options.inputs, isOurs) && *LlvmToolFolder && findLld();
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

  if (options.link.ships)
    shipRuntime(output);
  using enum Session::Permission;
  if (llvm::sys::fs::exists(draft)) // not after -Wl,--version
    session.write(output, session.read(draft)->getBuffer(),
                  options.link.isRelocatable ? Data : Executable);
}

} // namespace

void compileAndLink(Session &session) { Link(session).run(); }

} // namespace ompc
