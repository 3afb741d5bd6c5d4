// Malformed definitions and calls.
#define // error: expected the name of a macro
#define 3 three // error: '3' cannot be the name
#undef defined // error: [macro-name]
#define COMMA(a,) a // error: expected a name in the parameters
#define OPEN(a b) a // error: expected ',' or ')'
#define LATE(..., a) a // error: [macro-parameter-list]
#define TWICE(a, a) a // error: [duplicate-macro-parameter]
#define FRONT(a) ## a // error: [paste-at-end]
#define BACK(...) __VA_OPT__(a ##) b // error: [paste-at-end]
#define LOOP(a) #pragma omp for // error: [stringize-non-parameter]
#define OPTION(...) __VA_OPT__(a // error: [malformed-va-opt]
#define FIXED(a) __VA_ARGS__ // warning: last parameter is '...'

#define SAME(a) (a + 1)
#define SAME( a )   (a /* only the spacing differs */ + 1)
#define SAME(a) (a+1) // warning: macro 'SAME' is redefined
#define __LINE__ 0 // warning: redefining built-in macro
#undef SAME OTHER // warning: extra tokens at the end of #undef

#define ADD(a, b) (a + b)
#define SOME(a, b, ...) a
#define GLUE(a, b) a##b
int few = ADD(1); // error: takes 2 arguments, but is given 1
int many = ADD(1, 2, 3); // error: [macro-argument-count]
int some = SOME(1); // error: takes at least 2 arguments
int glued = GLUE(-, 1); // error: [invalid-paste]
#if ADD(1, // error: [unterminated-macro-call]
#endif
