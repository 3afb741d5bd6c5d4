// The parts of stdio.h, stdlib.h and assert.h that every device has. A variadic function gets its
// arguments in a buffer, and a struct is returned through a first parameter.
#include "device/Machine.h"

using namespace ompc;

/// Each block starts with its size, for realloc. Sixteen bytes keep what follows aligned.
struct alignas(16) BlockHeader {
  uint64_t bytes;
};

template <class Integer> struct Division {
  Integer quotient, remainder;
};

extern "C" {

int printf(const char *format, const void *arguments) { return machine::print(format, arguments); }
int puts(const char *text) { return machine::print("%s\n", &text); }

int putchar(int character) {
  machine::print("%c", &character);
  return character;
}

void *malloc(uint64_t bytes) {
  if (bytes > INT64_MAX)
    return nullptr;
  auto *header = static_cast<BlockHeader *>(machine::allocate(sizeof(BlockHeader) + bytes));
  if (!header)
    return nullptr;
  header->bytes = bytes;
  return header + 1;
}

void free(void *memory) {
  if (memory)
    machine::release(static_cast<BlockHeader *>(memory) - 1);
}

void *calloc(uint64_t count, uint64_t size) {
  uint64_t bytes;
  void *memory = __builtin_mul_overflow(count, size, &bytes) ? nullptr : malloc(bytes);
  return memory ? __builtin_memset(memory, 0, bytes) : nullptr;
}

void *realloc(void *old, uint64_t bytes) {
  void *memory = malloc(bytes);
  if (memory && old) {
    __builtin_memcpy(memory, old, min(bytes, static_cast<BlockHeader *>(old)[-1].bytes));
    free(old);
  }
  return memory;
}

int abs(int x) { return x < 0 ? -x : x; }
long labs(long x) { return x < 0 ? -x : x; }
long llabs(long x) { return labs(x); }
void div(Division<int> *result, int x, int y) { *result = {x / y, x % y}; }
void ldiv(Division<long> *result, long x, long y) { *result = {x / y, x % y}; }
void lldiv(Division<long> *result, long x, long y) { ldiv(result, x, y); }

[[noreturn]] void abort() { machine::trap(); }

[[noreturn]] void __assert_fail(const char *condition, const char *file, unsigned line,
                                const char *function) {
  const struct {
    const char *file;
    unsigned line;
    const char *function;
    uint32_t team, thread;
    const char *condition;
  } arguments{file, line, function, machine::team(), machine::thread(), condition};
  machine::report("%s:%u: %s: team %u, thread %u: Assertion `%s' failed.\n", &arguments);
  machine::trap();
}

/// `#pragma omp error at(execution)`.
void __kmpc_error(const abi::Ident *, int32_t severity, const char *message) {
  constexpr int32_t Fatal = 2;
  machine::report(severity == Fatal ? "error: %s\n" : "warning: %s\n", &message);
  if (severity == Fatal)
    machine::trap();
}
}
