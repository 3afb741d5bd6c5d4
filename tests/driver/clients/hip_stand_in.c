// Stands in for libamdhip64.so on a machine with one gfx90a. It checks each call against HIP's
// documentation, and has the habits of ROCm 6.3's sources. It lays code objects out in memory, but
// runs no AMD code: a launch is only written to standard error. HIP_STAND_IN may be
//   broken     hipInit fails
//   asserts    a thread fails an assertion, and the others wait for it for ever
//   overflows  the same, but the thread has run out of stack
//   6.4        it is a release that does not cut the stack
#define _GNU_SOURCE
#include <elf.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(claim) ((claim) ? (void)0 : (fprintf(stderr, "HIP: %s: %s\n", __func__, #claim), abort()))
enum { InvalidConfiguration = 9, InvalidDevice = 101, NoBinaryForGpu = 209, IllegalState = 401, NotFound = 500,
       NotReady = 600, LaunchFailure = 719 };

typedef struct { const char *file; size_t size; char *memory; } Module;
typedef struct { Module *module; const char *notes, *notesEnd; unsigned frame, arguments, isDynamic; } Kernel;
typedef struct { int pending, hangs; } Stream;
static struct { char *start; size_t bytes; } blocks[1024];
static _Atomic int started, ended, blockCount;
static _Atomic size_t allocated;
static _Thread_local int selected;
static size_t stackLimit = 1024;

static int is(const char *habit) { return !strcmp(getenv("HIP_STAND_IN") ?: "", habit); }

// HIP ends in static destructors, which it registers as it is loaded. Any use of it then crashes,
// and so does the end of a thread that has used its own stream.
static pthread_key_t ownStream;
static void touch(void *unused) { if (ended) raise(SIGSEGV); }
static void end(void) { ended = 1; }
__attribute__((constructor)) static void load(void) { pthread_key_create(&ownStream, touch), atexit(end); }

static Stream *streamOf(void *handle) {
  touch(0);
  REQUIRE(handle);
  if (handle == (void *)2 && !pthread_getspecific(ownStream))
    pthread_setspecific(ownStream, calloc(1, sizeof(Stream)));
  return handle == (void *)2 ? pthread_getspecific(ownStream) : handle;
}

static void *remember(char *start, size_t bytes) {
  int i = blockCount++;
  blocks[i].bytes = bytes;
  return blocks[i].start = start;
}

static int isOnDevice(const char *start, size_t bytes) {
  for (int i = 0; i < blockCount; i++)
    if (blocks[i].start <= start && start + bytes <= blocks[i].start + blocks[i].bytes)
      return 1;
  return 0;
}

static const Elf64_Shdr *sections(const char *file) { return (void *)(file + ((Elf64_Ehdr *)file)->e_shoff); }

static const Elf64_Sym *find(const Module *module, const char *name) {
  const Elf64_Shdr *table = sections(module->file);
  while (table->sh_type != SHT_DYNSYM)
    table++;
  const Elf64_Sym *symbol = (void *)(module->file + table->sh_offset);
  for (size_t i = 0; i < table->sh_size / sizeof *symbol; i++, symbol++)
    if (ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT &&
        !strcmp(module->file + sections(module->file)[table->sh_link].sh_offset + symbol->st_name, name))
      return symbol;
  return NULL;
}

// The number that follows a key in the kernel's MessagePack notes, or `otherwise`.
static unsigned noted(const Kernel *kernel, const char *key, unsigned otherwise) {
  const unsigned char *at = memmem(kernel->notes, kernel->notesEnd - kernel->notes, key, strlen(key));
  if (!at)
    return otherwise;
  at += strlen(key);
  return at[0] == 0xcd ? at[1] << 8 | at[2] : at[0] == 0xcc ? at[1] : at[0];
}

int hipRuntimeGetVersion(int *version) { return *version = is("6.4") ? 60443482 : 60342134, 0; }
int hipInit(unsigned flags) { return touch(0), REQUIRE(flags == 0), started = 1, is("broken") ? InvalidDevice : 0; }
int hipGetDeviceCount(int *count) { return REQUIRE(started), *count = 1, 0; }
int hipSetDevice(int device) { return touch(0), REQUIRE(started && device == 0), selected = 1, 0; }
int hipDeviceGetName(char *name, int length, int device) { return snprintf(name, length, "AMD Instinct MI210"), 0; }
int hipMemGetInfo(size_t *available, size_t *total) {
  return REQUIRE(selected), *total = 64UL << 30, *available = *total - allocated, 0;
}
const char *hipGetErrorString(int error) {
  return error == InvalidDevice ? "invalid device ordinal" : error == NoBinaryForGpu ? "no kernel image is available" : "error";
}

int hipDeviceGetAttribute(int *value, int attribute, int device) {
  enum { MultiprocessorCount = 63, PageableMemoryAccess = 65, WarpSize = 87, WallClockRate = 10017 };
  *value = attribute == MultiprocessorCount ? 110 : attribute == WarpSize ? 64 : attribute == WallClockRate ? 25000 : 0;
  return REQUIRE(device == 0 && (*value || attribute == PageableMemoryAccess)), 0;
}

int hipDeviceSetLimit(int limit, size_t value) {
  return REQUIRE(selected && limit == 0 && value <= (128 << 10) - 16), stackLimit = value, 0;
}

int hipMalloc(void **memory, size_t bytes) {
  allocated += bytes;
  return REQUIRE(selected && bytes > 0), *memory = remember(aligned_alloc(256, (bytes + 255) & -256), bytes), 0;
}
int hipMallocManaged(void **memory, size_t bytes, unsigned flags) { return REQUIRE(flags == 1), hipMalloc(memory, bytes); }
int hipFree(void *memory) { return touch(0), REQUIRE(isOnDevice(memory, 1)), 0; }
int hipHostMalloc(void **memory, size_t bytes, unsigned flags) { return REQUIRE(flags <= 3), *memory = malloc(bytes), 0; }
int hipHostFree(void *memory) { return touch(0), free(memory), 0; }

static int copy(void *to, int toDevice, const void *from, int fromDevice, size_t bytes, void *stream) {
  REQUIRE(selected);
  REQUIRE(isOnDevice(to, bytes) == toDevice && isOnDevice(from, bytes) == fromDevice);
  return memcpy(to, from, bytes), streamOf(stream)->pending = 1, 0;
}
int hipMemcpyHtoDAsync(void *to, void *from, size_t bytes, void *stream) { return copy(to, 1, from, 0, bytes, stream); }
int hipMemcpyDtoHAsync(void *to, void *from, size_t bytes, void *stream) { return copy(to, 0, from, 1, bytes, stream); }
int hipMemcpyDtoDAsync(void *to, void *from, size_t bytes, void *stream) { return copy(to, 1, from, 1, bytes, stream); }
int hipMemcpy2DAsync(char *to, size_t toPitch, char *from, size_t fromPitch, size_t bytes, size_t rows, int kind,
                     void *stream) {
  REQUIRE((kind == 1 || kind == 2) && bytes <= toPitch && bytes <= fromPitch);
  for (size_t row = 0; row < rows; row++)
    copy(to + row * toPitch, kind == 1, from + row * fromPitch, kind == 2, bytes, stream);
  return 0;
}

int hipStreamCreateWithFlags(Stream **stream, unsigned flags) {
  return REQUIRE(selected && flags <= 1), *stream = calloc(1, sizeof **stream), 0;
}
int hipStreamSynchronize(void *stream) { return REQUIRE(!streamOf(stream)->hangs), streamOf(stream)->pending = 0; }
int hipStreamQuery(void *handle) {
  Stream *stream = streamOf(handle);
  return stream->hangs ? NotReady : stream->pending ? stream->pending = 0, NotReady : 0;
}

int hipModuleLoadData(Module **module, const char *file) {
  const Elf64_Ehdr *header = (void *)file;
  enum { Version6 = 4, Gfx90a = 0x3f };
  REQUIRE(selected && header->e_machine == EM_AMDGPU && header->e_type == ET_DYN);
  REQUIRE(header->e_ident[EI_ABIVERSION] == Version6);
  if ((header->e_flags & 0xff) != Gfx90a)
    return NoBinaryForGpu;
  *(*module = malloc(sizeof **module)) = (Module){file, header->e_shoff, remember(calloc(16 << 20, 1), 16 << 20)};
  for (const Elf64_Shdr *section = sections(file); section < sections(file) + header->e_shnum; section++)
    if (section->sh_flags & SHF_ALLOC && section->sh_type != SHT_NOBITS)
      memcpy((*module)->memory + section->sh_addr, file + section->sh_offset, section->sh_size);
  return 0;
}
int hipModuleUnload(Module *module) { return touch(0), free(module), 0; }

int hipModuleGetGlobal(void **address, size_t *bytes, Module *module, const char *name) {
  const Elf64_Sym *symbol = find(module, name);
  return symbol ? *address = module->memory + symbol->st_value, *bytes = symbol->st_size, 0 : NotFound;
}

int hipModuleGetFunction(Kernel **kernel, Module *module, const char *name) {
  char descriptorName[512];
  snprintf(descriptorName, sizeof descriptorName, "%s.kd", name);
  const Elf64_Sym *symbol = find(module, descriptorName);
  if (!symbol)
    return NotFound;
  // A kernel's notes are sorted by their keys, so those that matter here lie between these two.
  const char *notesEnd = memmem(module->file, module->size, name, strlen(name)), *notes = notesEnd;
  while (strncmp(notes, ".args", 5))
    notes--;
  const unsigned *descriptor = (void *)(module->memory + symbol->st_value);
  enum { UsesDynamicStack = 1 << 11 };
  *(*kernel = malloc(sizeof **kernel)) =
      (Kernel){module, notes, notesEnd, descriptor[1], descriptor[2], descriptor[14] & UsesDynamicStack};
  return 0;
}

int hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *teams, Kernel *kernel, int threads, size_t shared) {
  return REQUIRE(selected && kernel && threads > 0), *teams = 2048 / threads, 0;
}

int hipFuncGetAttribute(int *value, int attribute, Kernel *kernel) {
  REQUIRE(attribute == 0 || attribute == 3);
  return *value = attribute ? kernel->frame : noted(kernel, ".max_flat_workgroup_size", 0), 0;
}

// If the code has a trap, HIP aborts. Otherwise the thread leaves its last words in the log, which
// runtime/abi/PrintLog.h describes.
static void fail(const Module *module, Stream *stream) {
  const unsigned trap = 0xbf920002;
  if (memmem(module->file, module->size, &trap, sizeof trap))
    abort();
  unsigned long *log = *(unsigned long **)(module->memory + find(module, "__ompc_print")->st_value);
  if (is("asserts"))
    strcpy((char *)&log[4], "Assertion failed.\n"), log[3] = 32 | 1;
  log[2] = is("asserts") ? 1 : 2;
  stream->hangs = 1;
}

// The bytes in the arenas of runtime/abi/Arena.h.
static size_t heapBytes(const Module *module) {
  const Elf64_Sym *symbol = find(module, "__ompc_heap");
  size_t bytes = 0;
  for (size_t *arena = symbol ? *(size_t **)(module->memory + symbol->st_value) : 0; arena; arena = (size_t *)arena[0])
    REQUIRE(isOnDevice((char *)arena, 32 + arena[1] / 8 + 64 * arena[1])), bytes += 64 * arena[1];
  return bytes;
}

int hipModuleLaunchKernel(Kernel *kernel, unsigned teams, unsigned gridY, unsigned gridZ, unsigned threads,
                          unsigned y, unsigned z, unsigned shared, void *stream, void ***arguments, void **extra) {
  REQUIRE(selected && !streamOf(stream)->pending && arguments && !extra && !shared);
  REQUIRE(gridY * gridZ * y * z == 1 && teams && threads && kernel->arguments <= 4096);
  if ((size_t)teams * threads >> 32)
    return InvalidConfiguration;
  if (threads > noted(kernel, ".max_flat_workgroup_size", 0))
    return LaunchFailure;
  if (noted(kernel, "hidden_hostcall_buffer", 0)) // as where PCIe has no atomics
    return IllegalState;
  // HIP checks neither of these. The kernel would go wrong.
  REQUIRE(teams <= noted(kernel, ".max_num_workgroups_x", teams));
  size_t stack = kernel->isDynamic && stackLimit > kernel->frame ? stackLimit : kernel->frame;
  REQUIRE(!kernel->isDynamic || stack <= 16 << 10 || is("6.4"));

  fprintf(stderr, "launch %u x %u, %s stack of %zu, heap of %zu MiB\n", teams, threads,
          kernel->isDynamic ? "open" : "fixed", stack, heapBytes(kernel->module) >> 20);
  if (is("asserts") || is("overflows"))
    fail(kernel->module, streamOf(stream));
  return streamOf(stream)->pending = 1, 0;
}
