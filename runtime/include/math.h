/* The C library's <math.h>. Under -ffast-math it would declare vector variants of its functions,
   which live in a library that no device has. */
#ifndef __OMPC_MATH_H
#define __OMPC_MATH_H

#pragma push_macro("__FAST_MATH__")
#undef __FAST_MATH__
#include_next <math.h>
#pragma pop_macro("__FAST_MATH__")

#endif
