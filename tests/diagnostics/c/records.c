// Structs, unions, enumerations and attributes.
struct point { int x, y; };
struct point { int z; }; // error: 'struct point' is already defined
union point *confused; // error: 'point' is the tag of 'struct point'

struct members {
  int twice, twice; // error: 'twice' is already defined
  struct members itself; // error: which has not been defined
  static int shared; // error: a member cannot have a storage class
  float fraction : 3; // error: a bit-field must have an integer type
  char wide : 9; // error: from 1 to 8 bits, not 9
  int empty : 0; // error: from 1 to 32 bits, not 0
  struct point; // warning: this declares no member
  int open[]; // error: it must be the last member
  int last;
};

void sized(int n) {
  struct { int data[n]; } s; // error: variable-length-member
}

enum colour { Red, Green, Red }; // error: 'Red' is already defined
enum small : unsigned char { Last = 255, Beyond }; // error: 256 does not fit in 'unsigned char'
typedef float real;
enum fraction : real { Half }; // error: an enumeration cannot be based on 'real'

void early(struct later *p); // warning: unknown outside this parameter list

struct opaque;
int access(struct point p, struct point *q, struct opaque *o, struct members m) {
  p.z = 0; // error: 'struct point' has no member 'z'
  m.lats = 0; // error: did you mean 'last'?
  p->x = 0; // error: 'struct point' is not a pointer; write '.x'
  q.x = 0; // error: 'struct point *' is a pointer; write '->x'
  p.x.y = 0; // error: 'int' is not a struct or union
  o->x = 0; // error: 'struct opaque', which has not been defined
  return m.fraction + m.wide;
}

struct flags { int on : 1; };
int *address(struct flags *f) { return &f->on; } // error: 'on' is a bit-field, so it has no address
int size(struct flags *f) { return sizeof f->on; } // error: bit-field-in-bytes
int offset = __builtin_offsetof(struct flags, on); // error: no-offset

typedef float four __attribute__((vector_size(16))); // error: 'vector_size' is not supported
int misspelt __attribute__((alligned(8))); // warning: did you mean 'aligned'?
_Alignas(3) int odd; // error: an alignment must be a power of two
int placed __attribute__((section(1))); // error: the attribute 'section' needs a string
four after_the_refusal;
