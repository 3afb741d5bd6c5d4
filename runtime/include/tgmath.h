/* Stands in for a header that ompc does not support, to say so. */
#error <tgmath.h> is not supported by ompc; use <math.h> or <complex.h>
