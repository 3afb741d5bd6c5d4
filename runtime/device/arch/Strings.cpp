// The basics of string.h for hardware GPUs. `vgpu` and `cpu` use the host's.
#include <stdint.h>

extern "C" {

int memcmp(const unsigned char *a, const unsigned char *b, uint64_t size) {
  for (; size > 0; --size, ++a, ++b)
    if (*a != *b)
      return *a - *b;
  return 0;
}

const unsigned char *memchr(const unsigned char *bytes, int wanted, uint64_t size) {
  for (; size > 0; --size, ++bytes)
    if (*bytes == uint8_t(wanted))
      return bytes;
  return nullptr;
}

uint64_t strnlen(const unsigned char *text, uint64_t most) {
  const unsigned char *end = memchr(text, 0, most);
  return end ? end - text : most;
}

uint64_t strlen(const unsigned char *text) { return strnlen(text, UINT64_MAX); }

int strncmp(const unsigned char *a, const unsigned char *b, uint64_t most) {
  const uint64_t length = strnlen(a, most);
  return memcmp(a, b, length < most ? length + 1 : most);
}

int strcmp(const unsigned char *a, const unsigned char *b) { return strncmp(a, b, UINT64_MAX); }

const unsigned char *strchr(const unsigned char *text, int wanted) {
  return memchr(text, wanted, strlen(text) + 1);
}

unsigned char *strncpy(unsigned char *to, const unsigned char *from, uint64_t size) {
  const uint64_t length = strnlen(from, size);
  __builtin_memcpy(to, from, length);
  __builtin_memset(to + length, 0, size - length);
  return to;
}

unsigned char *strcpy(unsigned char *to, const unsigned char *from) {
  return strncpy(to, from, strlen(from) + 1);
}

unsigned char *strcat(unsigned char *to, const unsigned char *from) {
  strcpy(to + strlen(to), from);
  return to;
}
}
