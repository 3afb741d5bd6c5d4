// The back end of `vgpu` and `cpu`. An image is a shared library, which each device loads anew so
// that it has its own variables.
#include "backend/Backend.h"
#include "support/Format.h"
#include "vgpu/Events.h"
#include "vgpu/Launch.h"
#include "vgpu/Memory.h"
#include "vgpu/Settings.h"

#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>

namespace ompc {
namespace {

class HostedModule final : public Module {
public:
  explicit HostedModule(const abi::Image &image)
      : file(memfd_create("ompc-image", MFD_CLOEXEC)),
        isSolo(std::string_view(image.device) == "cpu") {
    if (file < 0 || write(file, image.bytes, image.size) != ssize_t(image.size))
      throw Failure{format("cannot load the kernels: {}", std::strerror(errno))};
    // A debugger opens this path too, so it has the process's number and the file stays open.
    library = dlopen(format("/proc/{}/fd/{}", getpid(), file).c_str(), RTLD_NOW);
    if (!library)
      throw Failure{format("cannot load the kernels: {}", dlerror())};
    link_map *map;
    dlinfo(library, RTLD_DI_LINKMAP, &map);
    // The image's segments follow each other from its start.
    const auto &header = *reinterpret_cast<const Elf64_Ehdr *>(map->l_addr);
    for (const Elf64_Phdr &segment : std::span(
             reinterpret_cast<const Elf64_Phdr *>(map->l_addr + header.e_phoff), header.e_phnum))
      if (segment.p_type == PT_LOAD)
        memory = {reinterpret_cast<char *>(map->l_addr), segment.p_vaddr + segment.p_memsz};
    vgpu::adopt(memory);
  }

  ~HostedModule() override {
    vgpu::disown(memory);
    dlclose(library);
    close(file);
  }

  char *variable(const std::string &name) override {
    // dlsym goes on to the libraries that the image needs.
    auto *found = static_cast<char *>(dlsym(library, name.c_str()));
    return found >= memory.begin() && found < memory.end() ? found : nullptr;
  }

  Kernel kernel(const std::string &name) override {
    const auto *environment =
        reinterpret_cast<const abi::KernelEnvironment *>(variable(name + "_kernel_environment"));
    if (!environment)
      throw Failure{"the program's image lacks this kernel"};
    return {variable(name), environment, isSolo ? Capacity::Kind::Cpu : Capacity::Kind::VirtualGpu,
            !isSolo && environment->configuration.executionMode == abi::Generic};
  }

  void launch(const Kernel &kernel, const Grid &grid, std::vector<void *> &arguments) override {
    vgpu::launch(
        {reinterpret_cast<void (*)(void **)>(kernel.handle), arguments.data(), kernel.environment},
        {grid.teams, grid.threads, isSolo, grid.traps});
  }

private:
  const int file;
  const bool isSolo;
  void *library;
  std::string_view memory;
};

class Hosted final : public Backend {
public:
  explicit Hosted(Capacity::Kind kind) : isSolo(kind == Capacity::Kind::Cpu) {
    capacity = {kind, vgpu::coreCount(), vgpu::settings().warpSize};
  }

  unsigned suitability(const abi::Image &image) override {
    // The two have the same memory, so a library for one also works in a program for the other.
    const std::string_view device = image.device;
    return (device == "cpu" || device == "vgpu") + (device == (isSolo ? "cpu" : "vgpu"));
  }

  std::unique_ptr<Module> load(const abi::Image &image) override {
    return std::make_unique<HostedModule>(image);
  }

  char *allocate(size_t bytes) override { return vgpu::allocate(std::max(bytes, Alignment)); }
  void release(char *memory, size_t) override { vgpu::release(memory); }
  void copy(void *to, const void *from, size_t bytes, Direction) override {
    vgpu::copy(to, from, bytes);
  }
  void poison(char *memory, size_t bytes) override {
    if (!isSolo)
      vgpu::poison(memory, bytes);
  }
  bool owns(const void *address) const override { return !vgpu::ownedAround(address).empty(); }
  Capacity capacityFor(const Kernel &kernel) const override {
    Capacity own = capacity;
    own.kind = kernel.kind;
    own.mimicsGpu = kernel.kind == Capacity::Kind::VirtualGpu && vgpu::observer;
    return own;
  }

private:
  const bool isSolo;
};

} // namespace

void prepareHostedForFork() { vgpu::prepareForFork(); }

/// There are four, so that a program for several devices can be tried.
Backends hostedDevices(Capacity::Kind kind) {
  Backends devices(4);
  for (std::unique_ptr<Backend> &device : devices)
    device = std::make_unique<Hosted>(kind);
  return devices;
}

} // namespace ompc
