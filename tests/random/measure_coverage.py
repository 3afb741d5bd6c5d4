"""Compiles random programs with an instrumented compiler, and reports the lines that ran.
scripts/coverage builds that compiler and starts this."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from builds import Faulty, Trial, builds_for
from generate import choose, generate
from harness import COMPILER, ROOT

FOLDERS = ["src/frontend/plan", "src/codegen"]
# Plain C, and the tools that observe a program.
OTHER_JOBS = r"src/codegen/(c|check|profile)/"
# Files whose only results are messages and advice.
DIAGNOSTIC_FILES = r"(Mistakes|Restrictions|Cures|Strides|Touches|Remarks)\.(cpp|h)$"
DIAGNOSTIC = r"\b(error|warning|warn|note|report|refuse|llvm_unreachable)\("


def compile_program(seed: int) -> None:
    """Each seed gets two of its builds, in turn: most lines run in any of them."""
    source = generate(choose(seed))
    builds = builds_for(seed, source)
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(source, folder, patience=0)
        try:
            trial.compile(builds[seed % 6])
            trial.compile(builds[-1])
        except Faulty as error:
            if "[irreproducible-" not in error.fault.symptom:
                print(f"seed {seed}: {error.fault}", flush=True)


def line_counts(build: Path) -> Iterator[tuple[str, dict[int, int]]]:
    """Each file, and how often each of its lines of code ran."""
    profile = build / "all.profdata"
    subprocess.run(["llvm-profdata-22", "merge", "-o", profile, *(build / "profiles").iterdir()],
                   check=True)
    export = ["llvm-cov-22", "export", "-format=lcov", f"-instr-profile={profile}", COMPILER,
              *(ROOT / folder for folder in FOLDERS)]
    records = subprocess.run(export, check=True, capture_output=True, text=True).stdout
    for path, record in re.findall(r"SF:(.*?)\n(.*?)end_of_record", records, re.DOTALL):
        counts = re.findall(r"^DA:(\d+),(\d+)", record, re.MULTILINE)
        yield str(Path(path).relative_to(ROOT)), {int(line): int(runs) for line, runs in counts}


def diagnostic_lines(lines: list[str]) -> set[int]:
    """The numbers of the lines of each statement that gives a message."""
    numbers, is_inside = set(), False
    for number, line in enumerate(lines, 1):
        is_inside = is_inside or bool(re.search(DIAGNOSTIC, line))
        if is_inside:
            numbers.add(number)
        is_inside = is_inside and not line.rstrip().endswith((";", "{"))
    return numbers


def report(build: Path) -> None:
    total: Counter[str] = Counter()
    run: Counter[str] = Counter()
    missed = []
    for path, counts in line_counts(build):
        if re.search(OTHER_JOBS, path) or re.search(DIAGNOSTIC_FILES, path):
            continue
        lines = (ROOT / path).read_text().splitlines()
        folder = "/".join(Path(path).parts[:3])
        for number in sorted(counts.keys() - diagnostic_lines(lines)):
            total.update([folder, "all"])
            if counts[number]:
                run.update([folder, "all"])
            else:
                missed.append(f"{path}:{number}: {lines[number - 1]}\n")
    (build / "missed.txt").write_text("".join(missed))
    for folder in sorted(total, key=lambda name: name == "all"):
        share = run[folder] / total[folder]
        print(f"{folder:24} {run[folder]:5} of {total[folder]:5} {share:7.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_program, range(1, options.count + 1)))
    report(options.build)
