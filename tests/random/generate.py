#!/usr/bin/env python3
"""Prints the random offload program of a seed. It is race-free, and prints a checksum for each of
its cases; the checksums are the same when its pragmas are ignored."""

import argparse
from dataclasses import replace
from random import Random

import constructs  # noqa: F401 (both register their productions)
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
