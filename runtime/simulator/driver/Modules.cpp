// The driver API: modules, and the kernels and variables in them.
#include "abi/NvidiaImage.h"
#include "simulator/driver/Gpu.h"
#include "simulator/driver/Loader.h"
#include "support/Format.h"

#include <fstream>
#include <sstream>

namespace ompc::simulator {
namespace {

Result loadImage(Gpu &gpu, Module **handle, const char *image, std::string &log) {
  constexpr std::string_view fatbinMagic = "\x50\xED\x55\xBA";
  const char *ptx = abi::ptxIn(image);
  if (!ptx || std::string_view(ptx).starts_with(fatbinMagic)) {
    log = "error: the simulator runs PTX, and this image has only machine code or is packed\n";
    return Result::NoBinaryForGpu;
  }
  try {
    std::unique_ptr<Module> module = load(ptx, gpu.memory);
    const Model &model = settings().model;
    const Syntax &syntax = module->syntax;
    if (syntax.isSpecific ? syntax.target != model.capability : syntax.target > model.capability) {
      log = format("error: code for sm_{}{} does not run on the simulated {}, which is sm_{}\n",
                   syntax.target, syntax.isSpecific ? "a" : "", model.title, model.capability);
      return Result::NoBinaryForGpu;
    }
    if (abi::isCubin(image))
      takeRegisterCounts(*module, image);
    std::lock_guard lock(gpu.mutex);
    *handle = module.get();
    gpu.modules[*handle] = std::move(module);
    return Result::Success;
  } catch (Refusal &refusal) {
    log = format("error: line {} of the PTX: {}\n", refusal.line, refusal.reason);
    return Result::InvalidPtx;
  }
}

template <class Entry> Result withModule(Module *module, Entry entry) {
  return withGpu([&](Gpu &gpu) {
    std::lock_guard lock(gpu.mutex);
    return gpu.modules.contains(module) ? entry(gpu) : Result::InvalidHandle;
  });
}

} // namespace

/// The reason for a refusal goes to the client's log, or to the terminal if it gives none.
OMPC_ENTRY cuModuleLoadDataEx(Module **module, const char *image, unsigned count,
                              const cuda::JitOption *options, void **values) {
  return withGpu([&](Gpu &gpu) {
    if (!module || !image)
      return Result::InvalidValue;
    std::string log;
    Result result = loadImage(gpu, module, image, log);
    size_t buffer = std::find(options, options + count, cuda::JitOption::ErrorLogBuffer) - options;
    size_t size =
        std::find(options, options + count, cuda::JitOption::ErrorLogBufferSize) - options;
    if (buffer < count && size < count)
      snprintf(static_cast<char *>(values[buffer]), unsigned(uintptr_t(values[size])), "%s",
               log.c_str());
    else
      fputs(log.c_str(), stderr);
    return result;
  });
}

OMPC_ENTRY cuModuleLoadData(Module **module, const char *image) {
  return cuModuleLoadDataEx(module, image, 0, nullptr, nullptr);
}

OMPC_ENTRY cuModuleLoad(Module **module, const char *path) {
  std::ostringstream image;
  if (!(image << std::ifstream(path, std::ios::binary).rdbuf()))
    return Result::FileNotFound;
  return cuModuleLoadData(module, image.str().c_str());
}

OMPC_ENTRY cuModuleUnload(Module *module) {
  synchronize();
  return withModule(module, [&](Gpu &gpu) {
    gpu.modules.erase(module);
    return Result::Success;
  });
}

OMPC_ENTRY cuModuleGetFunction(Kernel **kernel, Module *module, const char *name) {
  return withModule(module, [&](Gpu &) {
    auto found = module->kernels.find(name);
    return found == module->kernels.end() ? Result::NotFound : give(kernel, &found->second);
  });
}

OMPC_ENTRY cuModuleGetGlobal_v2(Address *address, size_t *bytes, Module *module, const char *name) {
  return withModule(module, [&](Gpu &) {
    auto *variable = std::get_if<const Variable *>(module->syntax.scopes.front().find(name));
    if (!variable || !module->addresses.contains(*variable))
      return Result::NotFound;
    give(address, module->addresses[*variable]);
    give(bytes, (*variable)->bytes);
    return Result::Success;
  });
}

} // namespace ompc::simulator
