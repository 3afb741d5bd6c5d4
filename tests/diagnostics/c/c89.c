// flags: -std=gnu89
// Old code is taken as it is, and still checked.
static counter;
int later(a, b);

twice(x) register x; { return helper(x) + counter + abs(x); }

int wrong(x) float x; { return x % 2; } // error: invalid-operands
