// A forgotten semicolon is reported where it belongs, and the code after it is still checked.
int first = 1 // error: expected ';' after '1'
int second(void) // error: expected ';' after ')'
int third;

struct point {
  int x // error: expected ';' after 'x'
  int y;
};

struct line { struct point from, to; } // error: because another type follows
int length(void);

int statements(struct point p) {
  int sum = first + third // error: expected ';' after 'third'
  sum += p.x + p.y // error: expected ';' after 'y'
  second() // error: expected ';' after ')'
  do
    sum--;
  while (sum > 0) // error: expected ';' after ')'
  for (int i = 0; i < 3 i++) // error: expected ';' after '3'
    sum++;
  if (sum) { sum++ } // error: expected ';' after '++'
  while (sum)
    break // error: expected ';' after 'break'
  return sum + missing; // error: 'missing' is not declared
}
