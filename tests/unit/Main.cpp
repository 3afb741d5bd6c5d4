// doctest's main function. Every other file in this folder adds test cases to the same program.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
