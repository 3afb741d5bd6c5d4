// LLVM's offload wrapper writes the constructor that hands the images to libomptarget.
#include "codegen/target/Registration.h"

#include "abi/Maps.h"
#include "abi/PrintLog.h"
#include "codegen/target/Processor.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Frontend/Offloading/OffloadWrapper.h>
#include <llvm/Frontend/Offloading/Utility.h>
#include <llvm/IR/Constants.h>
#include <llvm/Object/OffloadBinary.h>

namespace ompc {

static llvm::SmallString<0> package(const DeviceImage &image) {
  const std::string triple = Processor::of(image.target, {}).triple.str();
  llvm::object::OffloadBinary::OffloadingImage packaged{};
  packaged.TheImageKind = llvm::object::IMG_Object;
  packaged.TheOffloadKind = llvm::object::OFK_OpenMP;
  packaged.StringData["triple"] = triple;
  packaged.StringData["arch"] =
      image.target.isHardwareGpu() ? llvm::StringRef(image.target.name) : "generic";
  packaged.Image = llvm::MemoryBuffer::getMemBuffer(image.bytes, "", false);
  return llvm::object::OffloadBinary::write(packaged);
}

static llvm::GlobalVariable *defineHidden(llvm::Module &module, llvm::StringRef name,
                                          llvm::Constant *value, bool isConstant) {
  auto *variable = new llvm::GlobalVariable(module, value->getType(), isConstant,
                                            llvm::GlobalValue::ExternalLinkage, value, name);
  variable->setVisibility(llvm::GlobalValue::HiddenVisibility);
  variable->setAlignment(llvm::Align(8));
  return variable;
}

/// Pairs the log that an AMD GPU's printf writes with room for the host to read it into.
static void addPrintLog(llvm::Module &module) {
  constexpr llvm::StringRef Name = "__ompc_print_log";
  llvm::Type *type =
      llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), sizeof(abi::PrintLog));
  llvm::offloading::emitOffloadingEntry(
      module, llvm::object::OFK_OpenMP,
      defineHidden(module, Name, llvm::Constant::getNullValue(type), false), Name,
      sizeof(abi::PrintLog), 0, 0);
}

std::unique_ptr<llvm::Module> emitRegistration(llvm::LLVMContext &context,
                                               llvm::ArrayRef<DeviceImage> images) {
  auto module = std::make_unique<llvm::Module>("ompc-registration", context);
  module->setTargetTriple(Target().triple());
  module->setDataLayout(module->getTargetTriple().computeDataLayout());
  module->setPICLevel(llvm::PICLevel::BigPIC);

  // Devices are numbered in the order of their images, and a real GPU should be the default.
  std::vector<llvm::SmallString<0>> packages;
  abi::HostedDevice hosted = abi::HostedDevice::None;
  for (const DeviceImage &image : images)
    if (image.target.isHardwareGpu())
      packages.push_back(package(image));
  for (const DeviceImage &image : images) {
    if (image.target.isHardwareGpu())
      continue;
    packages.push_back(package(image));
    hosted = image.target.kind == Target::Kind::Cpu ? abi::HostedDevice::Cpu
                                                    : abi::HostedDevice::VirtualGpu;
  }
  defineHidden(*module, "__ompc_hosted_device",
               llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), uint32_t(hosted)), true);
  if (images.empty()) // the checker needs the host layer even so
    return module;
  if (llvm::any_of(images, [](const DeviceImage &image) {
        return image.target.kind == Target::Kind::Amd &&
               llvm::StringRef(image.bytes).contains("__ompc_print_log");
      }))
    addPrintLog(*module);

  const auto views = llvm::map_to_vector(
      packages, [](llvm::StringRef bytes) { return llvm::ArrayRef(bytes.data(), bytes.size()); });
  llvm::cantFail(llvm::offloading::wrapOpenMPBinaries(
      *module, views, llvm::offloading::getOffloadEntryArray(*module)));
  return module;
}

} // namespace ompc
