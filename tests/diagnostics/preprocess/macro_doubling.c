#define TWICE(x) x x
#define EIGHT(x) TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(x))))))))
EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(;))))) // error: [macro-size-limit]
