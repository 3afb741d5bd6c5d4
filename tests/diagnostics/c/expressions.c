// Names, operators, conversions and calls.
struct pair { int a, b; };
struct fixed { const int id; };
int add(int a, int b);
void fill(struct pair *p);

void names(int total) {
  totl = 1; // error: 'totl' is not declared; did you mean 'total'?
  totl = 2;
  printf("%d", total); // error: the function 'printf' is not declared; add '#include <stdio.h>'
  total = ad(1, 2); // error: implicit-function-declaration
}

void operators(int i, double d, int *p, long *q, struct pair s, double _Complex z) {
  i = d % 2; // error: '%' cannot be applied to 'double' and 'int'; use fmod
  i = p + p; // error: invalid-operands
  i = p - q; // error: invalid-operands
  i += p; // error: '+=' cannot be applied to 'int' and 'int *'
  i = s == s; // error: invalid-operands
  i = z < z; // error: invalid-operands
  i = ~d; // error: '~' cannot be applied to 'double'
  s++; // error: '++' cannot be applied to 'struct pair'
  i = *i; // error: '*' needs a pointer, and this is 'int'
  p = &(i + 1); // error: it has no address
  i = i[0]; // error: only an array or a pointer can be indexed
  i = p[d]; // error: an index must be an integer, not 'double'
  i = p[0:2]; // error: section-outside-clause
  i = s ? 1 : 2; // error: a condition must be a number or a pointer
  i = i ? s : 2; // error: conditional-types
  d = (double)p; // error: cannot cast 'int *' to 'double'
  z = 2i; // error: complex-integer
  i = _Generic(d, int: 1); // error: no choice for 'double'
  i = _Generic(i, int: 1, signed: 2); // error: two choices for 'int'
}

void assignments(const int limit, struct fixed f, const char *text, int *p, long *q) {
  int list[2], other[2];
  limit = 1; // error: cannot change 'limit': it is 'const'
  f = f; // error: it has a 'const' member
  list = other; // error: it is an array
  limit + 1 = 2; // error: it is a value, not a variable
  char *writable = text; // warning: drops 'const'
  p = q; // warning: 'long *' is used as 'int *' in this assignment
  p = limit; // warning: take its address with '&'
  *p = p == q; // warning: point to different types
  *p = p == 1; // warning: a pointer and an integer are mixed
  double d = p; // error: cannot use 'int *' as 'double' to initialize 'd'
}

void calls(struct pair s, int i) {
  add(1); // error: 'add' takes 2 arguments, not 1
  add(1, 2, 3); // error: 'add' takes 2 arguments, not 3
  fill(s); // error: in argument 1 of 'fill'; take its address with '&'
  i(); // error: only a function can be called, and this is 'int'
  i = fill(&s); // error: cannot use 'void' as 'int'
}

void builtins(int i, __builtin_va_list list) {
  __builtin_va_start(list, i); // error: va-start-without-ellipsis
  __builtin_va_end(i); // error: needs a 'va_list' here, not 'int'
  __builtin_va_arg(list, float); // error: 'float' is passed through '...' as 'double'
  __builtin_isnan(i); // error: needs a floating-point number
  __builtin_clz(); // error: takes 1 argument, not 0
  __builtin_apply_args(); // error: unsupported-builtin
}

void atomic_builtins(int i, double real, const int fixed, long double wide, char small) {
  __sync_fetch_and_add(i, 1); // error: needs a pointer here, not 'int'
  __sync_fetch_and_add(&real, 1); // error: needs a pointer to an integer or to a pointer
  __sync_fetch_and_add(&fixed, 1); // error: 'fixed'
  __sync_fetch_and_multiply(&i, 1); // error: unsupported-builtin
  __atomic_fetch_add(&i, 1); // error: takes 3 arguments, not 2
  __atomic_load(&wide, &wide, __ATOMIC_RELAXED); // error: of at most 8 bytes
  __atomic_load(&i, &small, __ATOMIC_RELAXED); // error: as large as the atomic object
  __atomic_compare_exchange_n(&i, &fixed, 1, 0, 5, 5); // error: 'fixed'
  enum Later *unknown = 0;
  __atomic_load_n(unknown, __ATOMIC_RELAXED); // error: not 'enum Later *'
  __builtin_add_overflow(1, 2, unknown); // error: not 'enum Later *'
}

int outside = ({ 1; }); // error: a statement expression is allowed only inside a function
