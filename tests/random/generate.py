#!/usr/bin/env python3
"""Prints the random offload program of a seed. It is race-free, and prints a checksum for each of
its cases; the checksums are the same when its pragmas are ignored."""

import argparse
from dataclasses import replace
from random import Random

import constructs  # noqa: F401 (these three register their productions)
import environments  # noqa: F401
import serial  # noqa: F401
from loops import TABLE_SIZE
from scope import Lines, Place, Program, Scope, braced
from variables import RECORD

CASES = 2

PRELUDE = f"""\
int printf(const char *, ...);
typedef unsigned long u64;
{RECORD}
static const int table[{TABLE_SIZE}] = {{1}};
#pragma omp declare target enter(table)
static u64 mix(u64 a, u64 b) {{ return (a ^ a >> 7) * 1000003 + b; }}

#ifdef _OPENMP
#include <omp.h>
#define OPENMP(actual, expected) (actual)
static void set_chunk(int chunk) {{ omp_set_schedule(omp_sched_dynamic, chunk); }}
static int get_chunk(void) {{ omp_sched_t kind; int chunk; omp_get_schedule(&kind, &chunk); return chunk; }}
#else
#define OPENMP(actual, expected) (expected)
#define set_chunk(chunk)
#endif

#define TAKE(name, type) static type name(type *next) {{ \\
  type mine; _Pragma("omp atomic capture") mine = (*next)++; return mine; }}
TAKE(take, int)
TAKE(take_cell, u64 *)
"""

MAIN = """\
static void run(const char *name, void (*test)(u64 *, int)) {
  static u64 out[SLOTS];
  volatile int zero = 0;
  test(out, zero);
  u64 sum = 0;
  for (int slot = 0; slot < SLOTS; out[slot++] = 0)
    sum = mix(sum, out[slot]);
  printf("%s %lx\\n", name, sum);
}
"""


def case(program: Program, name: str) -> Lines:
    scope = Scope(program, Place.HOST, depth=program.random.choice([1, 2, 2, 3, 3]))
    variables, lines = scope.declare(program.random.randint(2, 5))
    scope = replace(scope, owned=variables)
    return braced(lines + scope.statement() + scope.observe(variables),
                  f"static void {name}(u64 *out, int zero)")


def generate(seed: int) -> str:
    program = Program(Random(seed))
    names = [f"case{number}" for number in range(CASES)]
    for name in names:
        lines = case(program, name)
        program.functions += [*lines, ""]
    calls = [f'run("{name}", {name});' for name in names]
    return "\n".join([f"#define SLOTS {program.slots}", PRELUDE, *program.functions, MAIN,
                      *braced(calls, "int main(void)"), ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(generate(parser.parse_args().seed), end="")
