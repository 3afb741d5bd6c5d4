// doctest's main function. The other files add test cases to the compiler's program or the
// runtime's.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
