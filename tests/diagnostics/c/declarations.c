// Specifiers, declarators, linkage and redeclarations.
typedef int T;
void hiding(void) { __auto_type T = sizeof(T); } // error: in the middle of its own declaration

static extern int twice; // error: 'extern' is a second storage class
long char mixed; // error: these keywords do not make a type together
unsigned double positive; // error: type-keywords
int _Complex gaussian; // error: complex-integer
static untyped; // error: since C99, 'int' is not assumed
int; // warning: this declares nothing
register int fast; // error: cannot be 'auto' or 'register'
__auto_type guess; // error: cannot-infer-type

int count;
double count; // error: 'count' is declared as 'double' here, but as 'int' before
static int count; // error: with 'static' here, but without it before
_Thread_local int count; // error: with '_Thread_local' here
int once = 1;
int once = 2; // error: 'once' is already defined
typedef int length;
typedef int length;
typedef long length; // error: conflicting-types
int length; // error: 'length' is already defined
typedef int number = 1; // error: only a variable can have an initializer

int negative[-1]; // error: an array cannot have -1 elements
int fractional[1.5]; // error: the length of an array must be an integer, not 'double'
int unknown[once]; // error: outside a function, the length of an array must be known
char huge[1L << 40][1L << 40]; // error: object-too-large
int ragged[2][]; // error: whose length is not known
struct later instance; // error: 'instance' has the type 'struct later', which has not been defined

#define TIMES_8(x) x x x x x x x x
int TIMES_8(TIMES_8(TIMES_8(*))) stars; // error: more than 256 levels

int rows(void)[3]; // error: a function cannot return 'int[3]'
void takes_void(int, void); // error: a parameter cannot be 'void'
void takes_static(static int x); // error: storage-class-not-allowed
void same_names(int x, int x); // error: 'x' is already defined
void unspecified(int n, int a[n][*]) {} // error: '[*]' is allowed only in a prototype
int old(a) int a, b; { return a; } // error: 'b' is not a parameter of 'old'
int table { return 0; } // error: 'table' has a body but no parameter list
int defined(void) { return 1; }
int defined(void) { return 2; } // error: 'defined' is already defined
int narrow(char);
int narrow(); // error: conflicting-types

_Static_assert(sizeof(int) == 2, "a 16-bit machine"); // error: static assertion failed: a 16-bit machine
_Static_assert(once, ""); // error: must be known at compile time

void locals(int n) {
  int n; // error: 'n' is already defined
  static int cache[n]; // error: its length must be known at compile time
  extern int shared = 1; // error: an 'extern' variable cannot have an initializer
  _Thread_local int mine; // error: must be 'static' or 'extern'
  void nothing; // error: which has no size
  n = sizeof(int name); // error: without the name 'name'
  cache[0] = shared + mine + nothing + mixed + negative[0];
}
