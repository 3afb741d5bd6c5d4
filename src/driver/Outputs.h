// What one source becomes when ompc stops before the link: text, IR, assembly or an object.
#pragma once

#include "driver/compile/Session.h"

namespace ompc {

class Compilation;

/// The devices that the command line names, else `vgpu`.
std::vector<Target> chosenDevices(const Options &options);

/// Writes the output that the stage asks for.
void compileAlone(Session &session, const Input &input);

/// Does nothing unless -M, -MD or a relative of theirs was given.
void writeMakeRule(Session &session, const Compilation &compilation);

/// Hands assembly to the system's assembler, and returns the path of a temporary object.
std::string assemble(Session &session, const Input &input, const llvm::Twine &objectName);

} // namespace ompc
