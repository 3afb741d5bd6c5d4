#include <immintrin.h> // error: <immintrin.h> is not supported
atomic_int no_cascade;
