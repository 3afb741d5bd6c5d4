// Latin-1 may be in comments (é) and in strings of bytes, but nowhere else.
char *bytes = "café";
void *wide = L"café"; // error: [wide-literal-encoding]
int café; // error: [invalid-utf8]
