// The passes that fit a device module to one machine, by the file that holds each.
#pragma once

#include "codegen/entries/Entries.h"
#include "codegen/machine/Target.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace ompc {

// Retarget.cpp: turns GPU code into a library for the host's processor, to be run by runtime/vgpu.
/// Makes a thread that may be waiting for memory to change give way. The runtime does so by itself.
void addPolls(llvm::Module &module);
void retargetToHost(llvm::Module &module, const Target &target, const CodegenOptions &options);
/// After optimisation, turns the questions about a thread's position into loads.
void loadPositions(llvm::Module &module);

// HostMemory.cpp: the virtual GPU shares the host's address space, and could read what a real one
// cannot.
/// Makes each access through a pointer ask first whether a GPU could reach its address.
void trapHostMemory(llvm::Module &module);

// StackAtomics.cpp: keeps NVIDIA's atomic instructions away from a thread's stack, where PTX does
// not allow them.
/// After optimisation, when most addresses can be followed to their objects.
void lowerStackAtomics(llvm::Module &module);

// LateValues.cpp: keeps long runs of zeros out of object files.

/// After optimisation. These variables, and each large one that is mostly zeros, get their initial
/// values when they are loaded.
void deferInitialValues(llvm::Module &module,
                        llvm::SetVector<llvm::GlobalVariable *> variables = {});

// Nvptx.cpp: what LLVM's NVPTX back end gets wrong or cannot write, mended in the IR that it is
// given.
/// After optimisation: makes the orders of atomics into fences, gives variables names that PTX
/// allows, and leaves initial values that refer to each other to the host runtime.
void prepareForPtx(llvm::Module &module, const Target &target);

} // namespace ompc
