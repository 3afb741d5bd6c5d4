// Makes a module of PTX text: places its variables, decodes its functions and sizes its kernels.
#include "simulator/driver/Loader.h"

#include "simulator/isa/Decoder.h"
#include "simulator/machine/Model.h"
#include "support/Format.h"

#include <algorithm>
#include <cstring>
#include <elf.h>

namespace ompc::simulator {
namespace {

uint64_t initialValue(Module &module, const Variable &variable, const Operand &operand,
                      std::set<size_t> &addressed) {
  if (operand.kind <= Operand::Double)
    return operand.literalAs(variable.type);
  if (operand.kind == Operand::Applied && operand.parts.size() == 1) {
    uint64_t inner = initialValue(module, variable, operand.parts[0], addressed);
    if (operand.name == "generic")
      return inner + operand.value;
    if (operand.name.empty() && operand.value)
      return (inner & operand.value) >> std::countr_zero(operand.value);
  }
  const Symbol *symbol = module.syntax.scopes.front().find(operand.name);
  if (auto *routine = std::get_if<Routine *>(symbol)) {
    addressed.insert((*routine)->index);
    return addressOf(**routine);
  }
  if (auto *other = std::get_if<const Variable *>(symbol);
      other && module.addresses.contains(*other))
    return module.addresses[*other] + operand.value;
  throw Refusal{variable.line, format("a value of '{}' is not a constant", variable.name)};
}

/// Returns the routines whose addresses are among the variables' values.
std::set<size_t> placeVariables(Module &module) {
  std::vector<const Variable *> placed;
  for (const Variable &variable : module.syntax.variables) {
    if ((variable.space != Space::Global && variable.space != Space::Constant) || variable.external)
      continue;
    using enum Memory::Origin;
    Address address = module.memory.allocate(variable.bytes, variable.managed ? Managed : Module,
                                             variable.name.c_str());
    if (!address)
      throw std::bad_alloc();
    module.addresses[placed.emplace_back(&variable)] = address;
  }
  std::set<size_t> addressed;
  for (const Variable *variable : placed) {
    std::span<std::byte> bytes = module.memory.around(module.addresses[variable]).bytes;
    std::ranges::fill(bytes, std::byte(0));
    for (size_t i = 0, size = variable->type.bytes(); size && i < variable->initializer.size();
         i++) {
      uint64_t value = initialValue(module, *variable, variable->initializer[i], addressed);
      memcpy(&bytes[i * size], &value, size);
    }
  }
  return addressed;
}

/// Walks all that a kernel can call. A call through a pointer can reach any addressed function.
class Reach {
public:
  Reach(const Module &module, const std::set<size_t> &addressed)
      : module(module), addressed(addressed) {}

  struct Need {
    uint64_t stackBytes = 0;
    unsigned registers = 0;
  };

  Need visit(size_t index, unsigned depth = 0) {
    const Function &function = module.functions[index];
    if (depth > deepestCalls)
      throw Refusal{function.routine->line,
                    format("calls may be nested at most {} deep", deepestCalls)};
    auto [entry, fresh] = needs.try_emplace(index);
    if (!fresh)
      return entry->second; // Nothing yet, in a recursion: only the stack's limit provides for it.
    shared.insert(function.sharedVariables.begin(), function.sharedVariables.end());
    usesHeap |= !function.routine->defined && function.routine->name == "malloc";
    std::set<size_t> callees = function.callees;
    if (function.callsIndirectly)
      callees.insert(addressed.begin(), addressed.end());
    Need need;
    for (size_t callee : callees) {
      Need inner = visit(callee, depth + 1);
      need = {std::max(need.stackBytes, inner.stackBytes),
              std::max(need.registers, inner.registers)};
    }
    return entry->second = {need.stackBytes + function.frameBytes +
                                (depth ? callOverhead + function.frameAlignment - 8
                                       : std::max<uint64_t>(function.frameAlignment, 16) - 16),
                            std::max(need.registers, function.registers)};
  }

  std::set<size_t> shared;
  bool usesHeap = false;

private:
  static constexpr unsigned deepestCalls = 4096;
  const Module &module;
  const std::set<size_t> &addressed;
  std::map<size_t, Need> needs;
};

void layOutShared(Kernel &kernel, const std::set<size_t> &reached) {
  const std::vector<const Variable *> &all = kernel.module->sharedVariables;
  kernel.sharedOffsets.resize(all.size());
  // All external arrays start where the launch's dynamic shared memory does.
  for (bool external : {false, true})
    for (size_t index : reached)
      if (all[index]->external == external) {
        kernel.sharedBytes = roundUp(kernel.sharedBytes, external ? 16 : all[index]->alignment);
        kernel.sharedOffsets[index] = kernel.sharedBytes;
        kernel.sharedBytes += external ? 0 : all[index]->bytes;
      }
  kernel.maxDynamicSharedBytes = defaultSharedPerBlock - kernel.sharedBytes;
}

Kernel makeKernel(const Module &module, const Routine &routine, const std::set<size_t> &addressed) {
  Reach reach(module, addressed);
  Reach::Need need = reach.visit(routine.index);
  Kernel kernel{.module = &module,
                .function = &module.functions[routine.index],
                .parameterOffsets = layOut(routine.parameters),
                .stackBytes = need.stackBytes,
                .usesHeap = reach.usesHeap};
  layOutShared(kernel, reach.shared);

  // ptxas keeps a few registers for itself, and spills what a block of the stated size cannot have.
  kernel.registers = std::clamp<uint64_t>(routine.maxRegisters, 16, 255);
  kernel.registers = std::min(kernel.registers, std::max(need.registers + 4, 8u));
  while (routine.maxThreads < maxThreadsPerBlock && kernel.maxThreads() < routine.maxThreads)
    kernel.registers--;

  auto limit = [&](uint64_t bytes, uint64_t most, std::string_view what) {
    if (bytes > most)
      throw Refusal{routine.line, format("the kernel '{}' has {} bytes of {}, and at most {} "
                                         "are allowed",
                                         routine.name, bytes, what, most)};
  };
  limit(kernel.sharedBytes, defaultSharedPerBlock, "shared memory");
  const bool takesMany = module.syntax.version >= 81 && module.syntax.target >= 70;
  limit(kernel.parameterOffsets.back(), takesMany ? 32764 : 4352, "parameters");
  return kernel;
}

template <class T> T readAt(const char *bytes) {
  T value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

} // namespace

std::unique_ptr<Module> load(std::string_view ptx, Memory &memory) {
  auto module = std::make_unique<Module>(memory);
  read(ptx, module->syntax);
  std::set<size_t> addressed = placeVariables(*module);
  for (const Routine &routine : module->syntax.routines)
    module->functions.push_back({&routine});
  for (const Routine &routine : module->syntax.routines)
    if (routine.defined || systemCall(routine)) {
      Decoder(*module, routine).decode();
      addressed.merge(module->functions[routine.index].addressed);
    }
  for (const Routine &routine : module->syntax.routines)
    if (routine.isKernel && routine.defined)
      module->kernels.emplace(routine.name, makeKernel(*module, routine, addressed));
  return module;
}

void takeRegisterCounts(Module &module, const char *cubin) {
  auto header = readAt<Elf64_Ehdr>(cubin);
  auto section = [&](size_t i) {
    return readAt<Elf64_Shdr>(cubin + header.e_shoff + i * sizeof(Elf64_Shdr));
  };
  auto text = [&](size_t table, size_t at) {
    return std::string_view(cubin + section(table).sh_offset + at);
  };
  for (size_t i = 0; i < header.e_shnum; i++) {
    Elf64_Shdr info = section(i);
    if (text(header.e_shstrndx, info.sh_name) != ".nv.info")
      continue;
    // Each record has a format, an attribute, and a value or the size of what follows.
    constexpr char sized = 4, registerCount = 0x2F;
    for (const char *at = cubin + info.sh_offset, *end = at + info.sh_size; at < end;
         at += 4 + (at[0] == sized ? readAt<uint16_t>(at + 2) : 0)) {
      if (at[0] != sized || at[1] != registerCount)
        continue;
      Elf64_Shdr symbols = section(info.sh_link);
      auto symbol = readAt<Elf64_Sym>(cubin + symbols.sh_offset +
                                      readAt<uint32_t>(at + 4) * sizeof(Elf64_Sym));
      if (auto found = module.kernels.find(text(symbols.sh_link, symbol.st_name));
          found != module.kernels.end()) {
        found->second.registers = readAt<uint32_t>(at + 8);
        found->second.registersEstimated = false;
      }
    }
  }
}

} // namespace ompc::simulator
