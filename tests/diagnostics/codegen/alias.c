int elsewhere(void);
int other(void) __attribute__((alias("elsewhere"))); // error: alias-of-undefined
