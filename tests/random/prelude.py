"""The declarations that a program starts with. It gets only those that it names, since it is then
faster to compile and shorter to read."""

import re

from loops import TABLE_SIZE
from text import Lines, words


def with_and_without_openmp(head: str, actual: str, serial: str) -> str:
    return (f"#ifdef _OPENMP\n#define {head} {actual}\n#else\n"
            f"#define {head} {serial}".rstrip() + "\n#endif")


def only_openmp(text: str) -> str:
    return f"#ifdef _OPENMP\n{text}\n#endif"


def taker(name: str, type: str) -> str:
    return f"""\
static {type} {name}({type} *next) {{
  {type} mine;
#pragma omp atomic capture
  mine = (*next)++;
  return mine;
}}"""


# A pattern for the names that need it, and the text. Each may use those above it.
DECLARATIONS = {
    r"omp_(?!in$|out$|priv$|orig$)\w+": only_openmp("#include <omp.h>"),
    r"mem(set|cpy|move|chr)|strn(len|cmp)": "#include <string.h>",
    r"malloc|calloc|realloc|free": "#include <stdlib.h>",
    r"is(digit|alpha|space)|toupper": "#include <ctype.h>",
    r"pthread_t": "#include <pthread.h>",
    r"_Complex": "#include <complex.h>",
    "printf": "int printf(const char *, ...);",
    "u64": "typedef unsigned long u64;",
    "OPENMP": with_and_without_openmp("OPENMP(actual, expected)", "(actual)", "(expected)"),
    "ONLY_OPENMP": with_and_without_openmp("ONLY_OPENMP(...)", "__VA_ARGS__", ""),
    "PROMISE": with_and_without_openmp(
        "PROMISE(fact)", "(void)((fact) || (out[1] = __LINE__))", ""),
    "DEPENDS_ON_SCHEDULE": with_and_without_openmp(
        "DEPENDS_ON_SCHEDULE(value)", "__atomic_fetch_add(out, value, __ATOMIC_RELAXED)", ""),
    "record": "struct record { unsigned char tag; u64 values[3]; short level; double weight; };",
    "table": f"static const int table[{TABLE_SIZE}] = {{1}};\n"
             "#pragma omp declare target enter(table)",
    "mix": "static u64 mix(u64 a, u64 b) { return (a ^ a >> 7) * 1000003 + b; }",
    "bucket": "static unsigned bucket(unsigned instance) { return instance / 5 % 3; }",
    "meet": "static void meet(void) {\n#pragma omp barrier\n}",
    "keep": "static int keep(int **to, int *address, int result) { *to = address; return result; }",
    "take": taker("take", "int"),
    "take_cell": taker("take_cell", "u64 *"),
    "is_aligned": """\
static int is_aligned(const void *address, u64 alignment) {
  volatile u64 hidden = (u64)address;
  return hidden % alignment == 0;
}""",
    "use_stack": """\
static void use_stack(int bytes) {
  volatile char room[bytes];
  for (int at = bytes - 1; at >= 0; at -= 4096) room[at] = 1;
}""",
    "is_close": """\
static int is_close(double _Complex actual, double _Complex expected) {
  double size = cabs(expected / 4);
  return !(size < 1e308) || cabs(actual / 4 - expected / 4) <= size * 1e-9 + 1e-300;
}""",
    "aligning_allocator": only_openmp("""\
static omp_allocator_handle_t aligning_allocator(int alignment) {
  omp_alloctrait_t traits[] = {{omp_atk_alignment, alignment}};
  return omp_init_allocator(omp_default_mem_space, 1, traits);
}"""),
    "[gs]et_chunk": only_openmp("""\
static void set_chunk(int chunk) { omp_set_schedule(omp_sched_dynamic, chunk); }
static int get_chunk(void) {
  omp_sched_t kind;
  int chunk;
  omp_get_schedule(&kind, &chunk);
  return chunk;
}"""),
    "plus": "#pragma omp declare reduction(plus: u64: omp_out += omp_in)",
    "larger": "#pragma omp declare reduction(larger: u64: omp_out = omp_in > omp_out ? omp_in : "
              "omp_out) initializer(omp_priv = omp_orig)",
    "add_records": """\
static void add_record(struct record *to, struct record *from) {
  to->tag += from->tag, to->level += from->level, to->weight += from->weight;
  for (int k = 0; k < 3; k++) to->values[k] += from->values[k];
}
#pragma omp declare reduction(add_records: struct record: add_record(&omp_out, &omp_in)) \\
    initializer(omp_priv = {0})""",
    "span": "struct span { int count, *items; };\n"
            "#pragma omp declare mapper(with_items: struct span it) map(it, it.items[:it.count])",
    "bag": """\
struct bag { u64 *bins; };
static void open_bag(struct bag *bag) { bag->bins = calloc(16, sizeof(u64)); }
static void pour_bag(struct bag *to, struct bag *from) {
  for (int k = 0; k < 16; k++) to->bins[k] += from->bins[k];
  free(from->bins);
}
#pragma omp declare reduction(add_bags: struct bag: pour_bag(&omp_out, &omp_in)) \\
    initializer(open_bag(&omp_priv))""",
}


def prelude(program: Lines) -> Lines:
    names, texts = words(program), []
    for pattern, text in reversed(DECLARATIONS.items()):
        if any(map(re.compile(pattern).fullmatch, names)):
            texts.insert(0, text)
            names |= words([text])
    return texts
