// A chain of operators is flat in the text, but deep in the tree.
#define TIMES_10(x) x x x x x x x x x x
int sum = 0 TIMES_10(TIMES_10(TIMES_10(TIMES_10(+1 +1 +1 +1 +1 +1)))); // error: nesting-too-deep
