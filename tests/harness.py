"""What the test runners share: starting programs, reading a test's comments, and the tally."""

import argparse
import os
import re
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
COMPILER = Path(os.environ.get("OMPC", ROOT / "build/bin/ompc")).resolve()
# Only there to end a hang: no test passes or fails by its speed.
PATIENCE_SECONDS = 300

Case = TypeVar("Case")
Result = subprocess.CompletedProcess[str]


class Failure(Exception):
    pass


def execute(command: Sequence[str | Path], folder: Path | str | None = None,
            environment: Mapping[str, str] | None = None, text: str = "") -> Result:
    """Runs a command with `text` as its input. A kernel that falls back to the host fails."""
    variables = {**os.environ, "OMP_TARGET_OFFLOAD": "mandatory", **(environment or {})}
    try:
        return subprocess.run(command, cwd=folder, env=variables, input=text, capture_output=True,
                              text=True, errors="replace", timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]} gave no answer in {PATIENCE_SECONDS} s") from None


def lacks(tool: str) -> bool:
    """Whether `ompc --doctor` misses the tool or library."""
    return bool(re.search(rf"missing +{re.escape(tool)} ", execute([COMPILER, "--doctor"]).stdout))


def settings(source: Path, name: str) -> list[str]:
    """The text of each line that reads `// name: text`."""
    return re.findall(rf"^// {name}: *(.*?)\s*$", source.read_text(errors="replace"), re.MULTILINE)


def setting_words(source: Path, name: str) -> list[str]:
    return [word for text in settings(source, name) for word in shlex.split(text)]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, help="C files, or folders of them")
    return parser


def find_sources(paths: Sequence[Path]) -> list[Path]:
    return [source.resolve() for path in paths
            for source in (sorted(path.rglob("*.c")) if path.is_dir() else [path])]


def judge_all(cases: Sequence[Case], judge: Callable[[Case], None]) -> int:
    """Prints each failure and a tally, and returns the exit status."""

    def passes(case: Case) -> bool:
        try:
            judge(case)
        except Failure as failure:
            print(f"FAIL {case}: {failure}", flush=True)
            return False
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = sum(pool.map(passes, cases))
    print(f"{passed} passed, {len(cases) - passed} failed")
    return 0 if cases and passed == len(cases) else 1
