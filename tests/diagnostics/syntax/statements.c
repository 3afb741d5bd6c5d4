// Each slip costs one error, and the parser goes on with the next statement.
typedef int number;
int f(int, int);

void brackets(int x, int *a) {
  if (x > 0 { // error: expected ')' after '0'
    x++;
  } else {
    x--;
  }
  x = f(x, 2; // error: expected ')' after '2'
  x = a[x + 1; // error: expected ']' after '1'
  while x > 0 // error: expected '(' after 'while'
    x--;
  int list[] = {1, 2 3}; // error: expected '}' after '2'
  x = list[0];
  x = (x + 1)); // error: expected ';' after ')'
}

void expressions(int x) {
  x = ; // error: expected an expression before ';'
  x = x + * / 2; // error: expected an expression before '/'
  f(x, ); // error: expected an expression before ')'
  x = number + 1; // error: 'number' is a type, but a value is needed here
  x = x ? 1; // error: expected ':' after '1'
  x = x->; // error: expected a name before ';'
}

void statements(int x) {
  if (x);
    x++;
  else // error: this 'else' has no 'if'
    x--;
  if (x)
    int y = 1; // error: expected a statement, not 'int'
  switch (x) {
  case 1; // error: expected ':' after '1'
    break;
  }
  do x++; until (x); // error: expected 'while' after ';'
  int while = 1; // error: 'while' is a keyword
}

void unsupported(void) {
  __asm__ volatile("nop" ::: "memory"); // error: inline assembly is not supported
  _Atomic __int128 counter; // error: '_Atomic' is supported for
  __label__ out; // error: local-label
  int inner(void) { return counter; } // error: a function cannot be defined inside another
}

} // error: this '}' closes nothing
return 0; // error: 'return' is allowed only inside a function

void unfinished(int x) {
  if (x) {
    x++;
} // error: expected '}' after '}'
