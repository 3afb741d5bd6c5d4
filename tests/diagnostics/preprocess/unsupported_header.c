#include <stdatomic.h> // error: <stdatomic.h> is not supported
atomic_int no_cascade;
