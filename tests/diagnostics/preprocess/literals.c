// Malformed numbers, characters and strings.
int octal = 089; // error: a leading 0 means octal
int binary = 0b102; // error: '2' is no binary digit
int noDigits = 0xg; // error: [malformed-number]
double noExponent = 1e+; // error: its exponent has no digits
double hexadecimal = 0x1.8; // error: needs an exponent
int suffix = 10lul; // error: invalid suffix 'lul' on an integer constant
double twoPoints = 1.2.3; // error: [invalid-suffix]
long huge = 0x10000000000000000; // error: [integer-too-large]
unsigned long large = 9223372036854775808; // warning: so it is unsigned
float infinite = 1e39f; // warning: becomes infinity
double vanishing = 1e-400; // warning: becomes zero

#define JOIN(x) x##x##x##x##x##x##x##x##x
#define NINE_TIMES(x) JOIN(x)
#define GLUE(a, b) a##b
#define FRACTION(digits) GLUE(0., digits)
double lengthy = FRACTION(NINE_TIMES(NINE_TIMES(NINE_TIMES(NINE_TIMES(1))))); // error: [constant-too-long]

int empty = ''; // error: [empty-character]
int several = 'ab'; // warning: a string needs double quotes
int wide = L'ab'; // error: [character-too-long]
char *unknown = "C:\data"; // warning: unknown escape sequence '\d'
char *noHexadecimal = "\xyz"; // error: [incomplete-escape]
char *shortName = "C:\Users"; // error: '\U' must be followed by 8
char *tooHigh = "\x100"; // error: does not fit in 8 bits
char *surrogate = "\ud800"; // error: [escape-out-of-range]
void *mixed = u"a" L"b"; // error: [mixed-string-prefixes]
