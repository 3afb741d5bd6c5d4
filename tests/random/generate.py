#!/usr/bin/env python3
"""Prints the random offload program of a seed. It is race-free, and prints the same checksum when
its pragmas are ignored."""

import argparse

# Each of these registers its productions.
import cancellation  # noqa: F401
import constructs  # noqa: F401
import environments  # noqa: F401
import functions  # noqa: F401
import library  # noqa: F401
import matrices  # noqa: F401
import motion  # noqa: F401
import offload  # noqa: F401
import serial  # noqa: F401
import tasks  # noqa: F401
import threads  # noqa: F401
import variants  # noqa: F401
from choices import Choices, Part
from prelude import prelude
from program import Program
from scope import Place, Scope
from text import braced, pragma

# The time to compile a program grows with its length, and a long one finds no more for it.
MOST_CHARACTERS = 3600
REQUIREMENTS = ["unified_address", "unified_shared_memory", "dynamic_allocators",
                "atomic_default_mem_order(seq_cst)"]

MAIN = """\
int main(void) {
  static u64 out[SLOTS];
  volatile int zero = 0;
  test(out, zero);
  u64 sum = 0;
  for (int slot = 2; slot < SLOTS; slot++) sum = mix(sum, out[slot]);
  printf("checksum %lx\\n", sum);
  if (out[0]) printf("schedule %lx\\n", out[0]);
  if (out[1]) printf("broken promise on line %lu\\n", out[1]);
}
"""


def write(choices: Choices) -> str:
    program = Program(choices)
    scope = Scope(program, Place.HOST, depth=choices.choice([3, 1, 2, 2, 2]))
    variables, lines = scope.declare(choices.choice([0, 1, 1, 2, 2, 3]))
    lines += scope.owning(*variables).statement() + scope.observe(variables)
    if choices.chance(0.05):
        program.requirements.update(each for each in REQUIREMENTS if choices.chance(0.5))
    body = [*program.functions, *braced(lines, "static void test(u64 *out, int zero)"), "", MAIN]
    requirements = [pragma("requires", sorted(program.requirements))] * bool(program.requirements)
    return "\n".join([f"#define SLOTS {program.slots}", *requirements, *prelude(body), "", *body])


def choose(seed: int) -> Part:
    """The choices for the program of a seed."""
    attempt = 0
    while True:
        choices = Choices(seed + (attempt << 32))
        if len(write(choices).rpartition("static void test(")[2]) <= MOST_CHARACTERS:
            return choices.tree
        attempt += 1


def generate(tree: Part) -> str:
    return write(Choices(tree))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(generate(choose(parser.parse_args().seed)), end="")
