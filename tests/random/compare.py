#!/usr/bin/env python3
"""Compares what random offload programs print under ompc with their serial builds by cc.

`tests/random/generate.py SEED` prints the program of a seed that fails.
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from generate import generate
from harness import COMPILER, Failure, execute, judge_all

# With GNU ld, linking would take a third of the time.
COMMON_FLAGS = ["-w", "-fuse-ld=gold"]
# Each build's flags, and the settings of the virtual GPU or the simulator that it runs under.
BUILDS = {
    "-O0": ["warp=32", "warp=64,cyclic,seed={seed}"],
    "-O2": ["warp=32,cyclic,seed={seed}", "warp=64"],
    "-O2 --offload-arch=cpu": [""],
    "-O{level} -fsanitize=offload": [""],
    "-O{level} --offload-arch=sm_90": ["1", "seed={seed}"],
}


def output_of(command: list[str | Path], folder: str, variable: str = "OMPC_VGPU",
              settings: str = "") -> str:
    result = execute(command, folder, {variable: settings, "OMP_WAIT_POLICY": "passive"})
    if result.returncode != 0:
        raise Failure(f"{command[0]} ended with status {result.returncode}\n{result.stderr[:1000]}")
    return result.stdout


def compare(seed: int, device: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "random.c").write_text(generate(seed))
        output_of(["cc", "-w", "random.c"], folder)
        expected = output_of(["./a.out"], folder).splitlines()
        for flags, runs in BUILDS.items():
            if device not in flags:
                continue
            flags, settings = flags.format(level=seed % 4), ""
            variable = "OMPC_SIMULATE" if "sm_90" in flags else "OMPC_VGPU"
            try:
                output_of([COMPILER, *COMMON_FLAGS, *flags.split(), "random.c"], folder)
                for settings in (run.format(seed=seed) for run in runs):
                    actual = output_of(["./a.out"], folder, variable, settings).splitlines()
                    if actual != expected:
                        raise Failure(f"it prints {actual}, not {expected}")
            except Failure as failure:
                raise Failure(f"with {flags} and {variable}={settings}, {failure}") from None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="how many programs to try")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="TEXT", help="the builds with this in their flags")
    options = parser.parse_args()
    return judge_all(range(options.first_seed, options.first_seed + options.count),
                     lambda seed: compare(seed, options.only))


if __name__ == "__main__":
    sys.exit(main())
