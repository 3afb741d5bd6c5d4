int elsewhere(void);
int other(void) __attribute__((alias("elsewhere"))); // error: alias-of-undefined

struct Huge {
  char bytes[1L << 32];
};
void take(struct Huge huge) {} // error: argument-too-large
void give(void (*to)(), struct Huge *huge) {
  to(*huge); // error: argument-too-large
}
