// The section .ompc.device is a row of LLVM's OffloadBinary records, each a device's bitcode with a
// table of strings. Users keep their objects, so every later ompc must read version 1: add keys
// freely, but raise the version if a key or the bitcode's contract with the runtime changes.
#include "driver/compile/DeviceCode.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Object/OffloadBinary.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {
namespace {

using llvm::StringRef;
using llvm::object::OffloadBinary;

constexpr StringRef SectionName = ".ompc.device";
constexpr unsigned FormatVersion = 1;

constexpr std::pair<StringRef, bool CodegenOptions::*> Switches[] = {
    {"optimize-for-size", &CodegenOptions::optimizeForSize},
    {"debug-info", &CodegenOptions::debugInfo},
    {"line-tables", &CodegenOptions::lineTables},
    {"fast-math", &CodegenOptions::fastMath},
    {"debug-runtime", &CodegenOptions::debugDeviceRuntime},
    {"reproducible-reductions", &CodegenOptions::reproducibleReductions},
    {"check-offload", &CodegenOptions::checkOffload},
    {"profile", &CodegenOptions::profile}};

llvm::SmallString<0> encode(const DeviceCode &code) {
  const CodegenOptions &options = code.options;
  std::string version = std::to_string(FormatVersion), triple = code.device.triple().str(),
              optimization = std::to_string(options.optimization);
  OffloadBinary::OffloadingImage record = {.TheImageKind = llvm::object::IMG_Bitcode,
                                           .TheOffloadKind = llvm::object::OFK_OpenMP,
                                           .Image = llvm::MemoryBuffer::getMemBuffer(code.bitcode)};
  auto &strings = record.StringData;
  strings["ompc-format"] = version;
  strings["triple"] = triple;
  strings["arch"] = code.device.name;
  strings["optimization"] = optimization;
  strings["host-cpu"] = options.hostCpu;
  strings["host-features"] = options.hostFeatures;
  if (options.contraction)
    strings["contraction"] = *options.contraction ? "1" : "0";
  for (auto [key, setting] : Switches)
    strings[key] = options.*setting ? "1" : "0";
  for (const auto &[index, name] : llvm::enumerate(OptimizationNames))
    if (options.optimizations.disabled[index])
      strings[name] = "0";
  return OffloadBinary::write(record);
}

Reported reportDamage(const std::string &origin, Diagnostics &diagnostics) {
  return diagnostics
      .error("damaged-device-code"_id, {}, "the device code in '{0}' is damaged", origin)
      .note({}, "compile its source again");
}

DeviceCode decode(const OffloadBinary &record, const std::string &origin,
                  Diagnostics &diagnostics) {
  unsigned version = 0;
  if (!record.getString("ompc-format").getAsInteger(10, version) && version > FormatVersion)
    throw diagnostics
        .error("newer-object-format"_id, {},
               "'{0}' was made by a newer ompc: its device code has format {1}, and this ompc "
               "reads up to {2}",
               origin, version, FormatVersion)
        .note({}, "compile its source again, or link with the ompc that made it");

  std::optional<Target> device = Target::device(record.getArch());
  CodegenOptions options;
  if (version == 0 || !device ||
      record.getString("optimization").getAsInteger(10, options.optimization))
    throw reportDamage(origin, diagnostics);
  options.hostCpu = record.getString("host-cpu");
  options.hostFeatures = record.getString("host-features");
  if (StringRef contraction = record.getString("contraction"); !contraction.empty())
    options.contraction = contraction == "1";
  for (auto [key, setting] : Switches)
    options.*setting = record.getString(key) == "1";
  for (const auto &[index, name] : llvm::enumerate(OptimizationNames))
    options.optimizations.disabled[index] = record.getString(name) == "0";
  return {origin, *device, options, record.getImage().str()};
}

} // namespace

std::string toBitcode(const llvm::Module &module) {
  std::string bitcode;
  llvm::raw_string_ostream out(bitcode);
  llvm::WriteBitcodeToFile(module, out);
  return bitcode;
}

void embed(llvm::Module &host, llvm::ArrayRef<DeviceCode> code) {
  for (const DeviceCode &each : code)
    llvm::embedBufferInModule(host, {encode(each), ""}, SectionName,
                              llvm::Align(OffloadBinary::getAlignment()));
}

std::vector<DeviceCode> extractDeviceCode(const llvm::object::ObjectFile &object,
                                          const std::string &origin, Diagnostics &diagnostics) {
  std::vector<DeviceCode> code;
  for (const llvm::object::SectionRef &section : object.sections()) {
    if (llvm::expectedToOptional(section.getName()) != SectionName)
      continue;
    // An archive aligns its members to two bytes, and the records need eight.
    auto aligned = llvm::MemoryBuffer::getMemBufferCopy(
        llvm::expectedToOptional(section.getContents()).value_or("unreadable"));
    for (StringRef rest = aligned->getBuffer(); !rest.empty();) {
      auto record = llvm::expectedToOptional(OffloadBinary::create({rest, origin}));
      if (!record)
        throw reportDamage(origin, diagnostics);
      code.push_back(decode(**record, origin, diagnostics));
      rest = rest.substr((*record)->getSize());
    }
  }
  return code;
}

} // namespace ompc
