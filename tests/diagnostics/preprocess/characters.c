// Characters that are no part of C get one error each, which names the cause.
int puts(const char *);

int main(void) {
  puts(“it’s quoted”); // error: typographic quote
  char letter = ‘a’; // error: [typographic-quote]
  int spaced = 1; // error: non-breaking space
  int hid​den = 1; // error: [unusual-space]
  spaced = spaced – 1; // error: only looks like '-'
  spaced = 2 × 3; // error: [lookalike-character]
  spaced = @ 1; // error: [stray-character]
  spaced = # 1; // error: [stray-hash]
  return letter;
}

#define UNCLOSED "text
char *open = UNCLOSED; // error: [unterminated-literal]
