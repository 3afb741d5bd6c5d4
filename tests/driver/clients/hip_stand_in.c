// Stands in for libamdhip64.so on a machine with one gfx90a. It checks each call against HIP's
// documentation (ROCm 6.3), and lays code objects out in memory, but runs no AMD code: a launch is
// only written to standard error. With KERNEL_FAILS set, a launch ends as a failed assertion does.
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(claim) ((claim) ? (void)0 : (fprintf(stderr, "HIP: %s: %s\n", __func__, #claim), abort()))
#define PER_THREAD ((void *)2)
enum { NoBinaryForGpu = 209, NotFound = 500, LaunchFailure = 719, FrameBytes = 70000 };

typedef struct { const char *file; char *memory; } Module;
static struct { char *start; size_t bytes; } blocks[1024];
static int started, blockCount, pending, failed;
static _Thread_local int selected;
static Module *loaded;
static size_t stackLimit = 1024;

static void *remember(char *start, size_t bytes) {
  blocks[blockCount].bytes = bytes;
  return blocks[blockCount++].start = start;
}

static int isOnDevice(const char *start, size_t bytes) {
  for (int i = 0; i < blockCount; i++)
    if (blocks[i].start <= start && start + bytes <= blocks[i].start + blocks[i].bytes)
      return 1;
  return 0;
}

static const Elf64_Shdr *sections(const char *file) { return (void *)(file + ((Elf64_Ehdr *)file)->e_shoff); }

static const Elf64_Sym *find(const Module *module, const char *name, int type) {
  const Elf64_Shdr *table = sections(module->file);
  while (table->sh_type != SHT_DYNSYM)
    table++;
  const Elf64_Sym *symbol = (void *)(module->file + table->sh_offset);
  for (size_t i = 0; i < table->sh_size / sizeof *symbol; i++, symbol++)
    if (ELF64_ST_TYPE(symbol->st_info) == type &&
        !strcmp(module->file + sections(module->file)[table->sh_link].sh_offset + symbol->st_name, name))
      return symbol;
  return NULL;
}

int hipRuntimeGetVersion(int *version) { return *version = 60342134, 0; }
int hipInit(unsigned flags) { return REQUIRE(flags == 0), started = 1, 0; }
int hipGetDeviceCount(int *count) { return REQUIRE(started), *count = 1, 0; }
int hipSetDevice(int device) { return REQUIRE(started && device == 0), selected = 1, 0; }
int hipMemGetInfo(size_t *available, size_t *total) { return REQUIRE(selected), *available = *total = 64UL << 30, 0; }
const char *hipGetErrorString(int error) { return error == LaunchFailure ? "unspecified launch failure" : "error"; }

int hipDeviceGetAttribute(int *value, int attribute, int device) {
  enum { MultiprocessorCount = 63, PageableMemoryAccess = 65, WarpSize = 87, WallClockRate = 10017 };
  *value = attribute == MultiprocessorCount ? 110 : attribute == WarpSize ? 64 : attribute == WallClockRate ? 25000 : 0;
  return REQUIRE(device == 0 && (*value || attribute == PageableMemoryAccess)), 0;
}

int hipDeviceSetLimit(int limit, size_t value) {
  return REQUIRE(selected && limit == 0 && value <= (128 << 10) - 16), stackLimit = value, 0;
}

int hipMalloc(void **memory, size_t bytes) {
  return REQUIRE(selected && bytes > 0), *memory = remember(aligned_alloc(256, (bytes + 255) & -256), bytes), 0;
}
int hipMallocManaged(void **memory, size_t bytes, unsigned flags) { return REQUIRE(flags == 1), hipMalloc(memory, bytes); }
int hipFree(void *memory) { return REQUIRE(isOnDevice(memory, 1)), 0; }
int hipHostMalloc(void **memory, size_t bytes, unsigned flags) { return REQUIRE(flags <= 3), *memory = malloc(bytes), 0; }
int hipHostFree(void *memory) { return free(memory), 0; }

static int copy(void *to, int toDevice, const void *from, int fromDevice, size_t bytes, void *stream) {
  REQUIRE(selected && stream == PER_THREAD && !pending);
  REQUIRE(isOnDevice(to, bytes) == toDevice && isOnDevice(from, bytes) == fromDevice);
  return memcpy(to, from, bytes), pending = 1, 0;
}
int hipMemcpyHtoDAsync(void *to, void *from, size_t bytes, void *stream) { return copy(to, 1, from, 0, bytes, stream); }
int hipMemcpyDtoHAsync(void *to, void *from, size_t bytes, void *stream) { return copy(to, 0, from, 1, bytes, stream); }
int hipMemcpyDtoDAsync(void *to, void *from, size_t bytes, void *stream) { return copy(to, 1, from, 1, bytes, stream); }
int hipStreamSynchronize(void *stream) { return REQUIRE(stream == PER_THREAD), pending = 0, failed; }

int hipModuleLoadData(Module **module, const char *file) {
  const Elf64_Ehdr *header = (void *)file;
  enum { Version6 = 4, Gfx90a = 0x3f };
  REQUIRE(selected && header->e_machine == EM_AMDGPU && header->e_type == ET_DYN);
  REQUIRE(header->e_ident[EI_ABIVERSION] == Version6);
  if ((header->e_flags & 0xff) != Gfx90a)
    return NoBinaryForGpu;
  *(loaded = *module = malloc(sizeof **module)) = (Module){file, remember(calloc(16 << 20, 1), 16 << 20)};
  for (const Elf64_Shdr *section = sections(file); section < sections(file) + header->e_shnum; section++)
    if (section->sh_flags & SHF_ALLOC && section->sh_type != SHT_NOBITS)
      memcpy(loaded->memory + section->sh_addr, file + section->sh_offset, section->sh_size);
  return 0;
}
int hipModuleUnload(Module *module) { return free(module), 0; }

int hipModuleGetGlobal(void **address, size_t *bytes, Module *module, const char *name) {
  const Elf64_Sym *symbol = find(module, name, STT_OBJECT);
  return symbol ? *address = module->memory + symbol->st_value, *bytes = symbol->st_size, 0 : NotFound;
}
int hipModuleGetFunction(const void **kernel, Module *module, const char *name) {
  return (*kernel = find(module, name, STT_FUNC)) ? 0 : NotFound;
}
int hipFuncGetAttribute(int *value, int attribute, void *kernel) {
  return REQUIRE(kernel && (attribute == 0 || attribute == 3)), *value = attribute ? FrameBytes : 1024, 0;
}

int hipModuleLaunchKernel(void *kernel, unsigned teams, unsigned gridY, unsigned gridZ, unsigned threads,
                          unsigned y, unsigned z, unsigned shared, void *stream, void ***arguments, void **extra) {
  REQUIRE(selected && kernel && stream == PER_THREAD && !pending && arguments && !extra && !shared);
  REQUIRE(gridY * gridZ * y * z == 1 && teams && threads - 1 < 1024 && (size_t)teams * threads >> 32 == 0);
  fprintf(stderr, "launch %u x %u, stack %s the frame, first argument on the %s\n", teams, threads,
          stackLimit >= FrameBytes ? "holds" : "ignores", isOnDevice(*arguments[1], 1) ? "device" : "host");
  if (getenv("KERNEL_FAILS")) {
    // The log's first record, for standard error: see runtime/abi/PrintLog.h.
    unsigned long *log = *(unsigned long **)(loaded->memory + find(loaded, "__ompc_print", STT_OBJECT)->st_value);
    strcpy((char *)&log[3], "Assertion failed.\n");
    log[2] = 32 | 1;
    failed = LaunchFailure;
  }
  return pending = 1, 0;
}
