/* glibc's <bits/floatn.h>. From glibc 2.41 on, it would define _Float128 for clang, which lacks that
   keyword. ompc has it, so this file alone is not told that ompc answers to clang's name. */
#include <features.h>

#pragma push_macro("__glibc_clang_prereq")
#undef __glibc_clang_prereq
#define __glibc_clang_prereq(major, minor) 0
#include_next <bits/floatn.h>
#pragma pop_macro("__glibc_clang_prereq")
