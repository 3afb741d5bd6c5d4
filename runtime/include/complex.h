/* The C library's <complex.h>, and the CMPLX macros that it defines only for GCC (C11 7.3.9.3). */
#ifndef __OMPC_COMPLEX_H
#define __OMPC_COMPLEX_H

#include_next <complex.h>

#ifndef CMPLX
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
#endif

#endif
