#include <stdoi.h> // error: did you mean 'stdio.h'?
size_t no_cascade;
