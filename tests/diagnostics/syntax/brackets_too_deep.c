// Past the limit, the compilation stops.
#define TIMES_10(x) x x x x x x x x x x
int deep[] = TIMES_10(TIMES_10(TIMES_10(TIMES_10({)))) 1; // error: nested more than 1000 deep
