// Memory for the locals that a main thread shares with its workers.
#pragma once

#include <stdint.h>

extern "C" {
void *__kmpc_alloc_shared(uint64_t bytes);
void __kmpc_free_shared(void *memory, uint64_t bytes);
}
