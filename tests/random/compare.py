#!/usr/bin/env python3
"""Builds random offload programs in many ways, and checks what they print.

A program that fails is shrunk and shown. `tests/random/generate.py SEED` prints all of it.
"""

import argparse
import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from builds import SERIAL, Fault, builds_for, first_fault
from generate import choose, generate
from harness import COMPILER, execute
from shrink import shrink

# A shrunk program runs for milliseconds, and each trial that hangs costs this long.
SHRINKING_PATIENCE = 1.5


def optimisations() -> list[str]:
    """The names that the compiler lists when it refuses an unknown one."""
    message = execute([COMPILER, "-fompc-disable=help", "-fsyntax-only", "-xc", "-"]).stderr
    listed = re.search(r"[\w-]+(, [\w-]+){3,}", message.replace("'", "").replace(" and ", ", "))
    return listed[0].split(", ") if listed else []


def guilty_optimisations(source: str, fault: Fault, patience: float) -> list[str]:
    """Those without which the program passes."""
    builds = {name: replace(fault.build, flags=f"{fault.build.flags} -fompc-disable={name}")
              for name in optimisations()}
    return [name for name, build in builds.items() if not first_fault(source, [build], patience)]


def examine(seed: int, options: argparse.Namespace) -> str:
    """The report of the seed's first fault, or nothing."""
    tree = choose(seed)
    source = generate(tree)
    builds = [each for each in builds_for(seed, source) if re.search(options.only, each.flags)]
    fault = first_fault(source, builds, options.patience)
    if not fault:
        return ""
    if not options.shrink or fault.build == SERIAL:
        return f"FAIL {seed}: {fault}\n{fault.detail}".rstrip()

    patience = SHRINKING_PATIENCE if fault.symptom == "hangs" else options.patience
    latest = fault

    def still_fails(candidate: str) -> bool:
        nonlocal latest
        found = first_fault(candidate, [fault.build], patience)
        if not found or (found.build, found.symptom) != (fault.build, fault.symptom):
            return False
        latest = found
        return True

    source = shrink(tree, still_fails, options.shrink)
    guilty = guilty_optimisations(source, fault, patience)
    verdict = f"; it passes without {' or '.join(guilty)}" if guilty else ""
    if options.save:
        # Promises are known by their lines, which the comment must not move.
        saved = f"// Seed {seed}: {fault}{verdict}.\n#line 1\n{source}"
        Path(options.save, f"seed{seed}.c").write_text(saved)
    return f"FAIL {seed}: {fault}{verdict}\n{latest.detail}\n{source}"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, help="these, instead of a range")
    parser.add_argument("--count", type=int, default=30, help="how many programs to try")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--only", default="", metavar="PATTERN",
                        help="just the builds whose flags match this")
    parser.add_argument("--shrink", type=int, default=80, metavar="TRIALS",
                        help="how many smaller programs to try for each failure")
    parser.add_argument("--no-shrink", dest="shrink", action="store_const", const=0)
    parser.add_argument("--patience", type=float, default=20, metavar="SECONDS",
                        help="when a run counts as hanging")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep shrunk programs there")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    seeds = options.seeds or range(options.first_seed, options.first_seed + options.count)
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)
    failed = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for job in as_completed([pool.submit(examine, seed, options) for seed in seeds]):
            if report := job.result():
                print(report, flush=True)
                failed += 1
    print(f"{len(seeds) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
