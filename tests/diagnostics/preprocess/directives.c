// Malformed directives and conditions.
#defnie A 1 // error: did you mean 'define'?
#omp parallel // error: did you mean '#pragma omp'?
#error it's not ready // error: #error it's not ready
#warning soon // warning: #warning soon
#line ten // error: expected a line number
#line 10 name // error: [malformed-line]

#endif // error: #endif without #if
#else // error: [unmatched-conditional]
#if 0
#elseif 1 // warning: did you mean '#elif'?
#nonsense is skipped, and so's this
#else
#elif 1 // error: [branch-after-else]
#endif A // warning: extra tokens at the end of #endif

#if // error: expected a value in the condition, but the line ends
#elif A = 1 // error: expected '=='
#elif (1 // error: expected ')'
#elif 1 ? 2 // error: expected ':'
#elif defined(3) // error: [malformed-condition]
#elif 1 / 0 // error: [condition-divides-by-zero]
#elif 0 && 1 / 0
#elif 1.5 // error: [condition-not-integer]
#elif sizeof(int) == 4 // error: [call-in-condition]
#elif __has_include(stdio.h) // error: [malformed-header-name]
#elifdef // error: [macro-name]
#endif

#define TEN(x) x x x x x x x x x x
#if TEN(TEN(TEN(~~))) 0 // error: [condition-nesting-limit]
#endif
int declared;
