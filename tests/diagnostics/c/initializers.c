// Initializers.
struct point { int x, y; };
struct text { int length; char letters[]; };
int next(void);

int three[3] = {1, 2, 3, 4, 5}; // warning: 'int[3]' has no room for this initializer
int scalar = {1, 2}; // warning: excess-initializers
char exact[3] = "abc", cut[2] = "abc"; // warning: has 3 characters, but the array holds only 2

int runtime = next(); // error: initializer-not-constant
int truncated = (int)&runtime; // error: initializer-not-constant
int by_zero = 1 / 0; // error: initializer-not-constant
int braceless[2] = 1; // error: is initialized with a list in braces
int beyond[2] = {[2] = 1}; // error: the index 2 is out of range for 'int[2]'
int named[2] = {.x = 1}; // error: this designator needs a struct or union
struct point indexed = {[0] = 1}; // error: this designator needs an array
struct point unknown = {.z = 1}; // error: has no member 'z'
char everything[] = {[0 ... 1 << 30] = 1}; // error: too-many-elements

void locals(int n) {
  static int *local = &n; // error: it initializes a 'static' variable
  int sized[n] = {0}; // error: variable-length-initializer
  struct text t = {2, "ab"}; // error: flexible-array-initializer
  int repeated[4] = {[0 ... 3] = n++}; // error: repeated-side-effect
  struct point many[4] = {[0 ... 3] = {n++}}; // error: repeated-side-effect
}
