// An unknown type is named as such, once, and what it declared causes no further errors.
typedef struct { int x; } Point;

Piont origin; // error: 'Piont' is not the name of a type; did you mean 'Point'?
FILE *log_file; // error: add '#include <stdio.h>'
static uint8_t table[4]; // error: add '#include <stdint.h>'
void scale(int factor, Vector *v); // error: 'Vector' is not the name of a type
void turn(Angle by); // error: 'Angle' is not the name of a type
void shift(int dx, dy); // error: expected a type before 'dy'
void move(dx, dz); // error: the parameter 'dx' needs a type

struct shape {
  Colour colour; // error: 'Colour' is not the name of a type
  int sides;
};

int use(struct shape s, void *p) {
  flaot area = 0; // error: did you mean 'float'?
  Node *next = p; // error: 'Node' is not declared
  p = (Edge *)p; // error: 'Edge' is not the name of a type
  Piont other;
  return origin.x + other.x + table[0] + s.colour + s.sides + area + next->value;
}

enum { A B }; // error: expected '}' after 'A'
int 5; // error: expected a name before '5'
42; // error: expected a declaration before '42'
int ascii __asm__(42); // error: '42' is not expected here

#pragma pack(3) // error: pragma-pack
#pragma pack(pop) // error: pragma-pack
