// The basic functions of math.h, which a device has from its maker or from the host.
#pragma once

extern "C" {
using Real = double;
#define MATH(result, name, parameters, arguments) result name parameters;
#include "device/Math.def"
float sinf(float), cosf(float);
}
