// Emits the __builtin_ functions that have code of their own.
#pragma once

#include "codegen/c/Values.h"

namespace ompc {

class FunctionEmitter;

RValue emitBuiltin(FunctionEmitter &function, const BuiltinExpr &expr);

} // namespace ompc
