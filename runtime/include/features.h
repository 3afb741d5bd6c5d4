/* The C library's <features.h>. _FORTIFY_SOURCE would turn calls such as memcpy and printf into
   checking variants that no device has, so it is left without effect. */
#ifndef __OMPC_FEATURES_H
#define __OMPC_FEATURES_H

#pragma push_macro("_FORTIFY_SOURCE")
#undef _FORTIFY_SOURCE
#include_next <features.h>
#pragma pop_macro("_FORTIFY_SOURCE")

#endif
