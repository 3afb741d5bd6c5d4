// flags: -Wno-error=implicit-function-declaration -Wno-implicit-int
// The two errors that old code meets can be made warnings, or switched off.
static counter;
int length(void) { return strlen("abc"); } // warning: the function 'strlen' is not declared
