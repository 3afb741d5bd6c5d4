// Reads and writes bit-fields. An access touches only the bytes that hold the field's bits, so it
// never races with one to a neighbouring member (C11 3.14).
#pragma once

#include "codegen/c/Values.h"

namespace ompc {

class FunctionEmitter;

RValue loadBitField(FunctionEmitter &function, const LValue &object);
void storeBitField(FunctionEmitter &function, const LValue &object, RValue value);
/// What the field would hold after `value` was stored in it.
RValue wrapToBitField(FunctionEmitter &function, const LValue &object, RValue value);

} // namespace ompc
