#!/usr/bin/env python3
"""Checks that files get exactly the diagnostics that they announce.

A line that must get one ends in `// error: TEXT` or `// warning: TEXT`, where TEXT is part of the
message or of its [id]. No other line may get one. Marks in the headers beside a file that it
includes count too. `// flags: ...` adds compiler flags. A file that defines main is also linked.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import (COMPILER, ROOT, Failure, argument_parser, execute, find_sources, judge_all,
                     setting_words)

MARK = re.compile(r"// (error|warning): (.+?)\s*(?=// (?:error|warning): |$)")
DIAGNOSTIC = re.compile(r"^(?:(.+?):(\d+):\d+|ompc): (?:fatal )?(error|warning): (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Diagnostic:
    file: str
    line: int
    severity: str
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.text}"

    def announces(self, shown: "Diagnostic") -> bool:
        same_place = (self.file, self.line) == (shown.file, shown.line)
        return same_place and self.severity == shown.severity and self.text in shown.text


def marks(source: Path) -> list[Diagnostic]:
    headers = re.findall(r'#\s*include "(.+?)"', source.read_text(errors="replace"))
    files = {source, *(source.parent / header for header in headers)}
    return [Diagnostic(file.name, number, severity, text)
            for file in sorted(files) if file.is_file()
            for number, line in enumerate(file.read_text(errors="replace").split("\n"), 1)
            for severity, text in MARK.findall(line)]


def judge(source: Path, provoked: set[str]) -> None:
    has_main = re.search(r"^int main\(", source.read_text(errors="replace"), re.MULTILINE)
    result = execute([COMPILER, *([] if has_main else ["-c"]), "-ferror-limit=0",
                      *setting_words(source, "flags"), source.name, "-o", "/dev/null"], source.parent)
    shown = [Diagnostic(Path(file).name, int(line or 0), severity, text)
             for file, line, severity, text in DIAGNOSTIC.findall(result.stderr)]
    provoked.update(re.findall(r"\[(?:-Werror,)?(?:-W)?([a-z0-9-]+)\]$", result.stderr, re.MULTILINE))

    wanted = marks(source)
    problems = [f"missing: {mark}" for mark in wanted if not any(map(mark.announces, shown))]
    problems += [f"unexpected: {each}" for each in shown
                 if not any(mark.announces(each) for mark in wanted)]
    if result.returncode != int(any(mark.severity == "error" for mark in wanted)):
        problems.append(f"status {result.returncode}: {result.stderr[-500:]}")
    if problems:
        raise Failure("".join(f"\n  {problem}" for problem in problems))


def untested_ids(provoked: set[str]) -> list[str]:
    """A test of the driver or of a unit counts if it names the id in quotes."""
    sources = [*ROOT.glob("src/**/*.cpp"), *ROOT.glob("src/**/*.h")]
    ids = {name for source in sources for line in source.read_text().splitlines()
           for name in re.findall(r'"([^"]+)"_id', line.partition("///")[0])}
    other_tests = "".join(test.read_text() for pattern in ("driver/*.py", "unit/*.cpp")
                          for test in ROOT.glob(f"tests/{pattern}"))
    return sorted(name for name in ids - provoked if f'"{name}"' not in other_tests)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--every-id", action="store_true",
                        help="fail if some diagnostic in src/ is never provoked")
    options = parser.parse_args()

    provoked: set[str] = set()
    status = judge_all(find_sources(options.paths), lambda source: judge(source, provoked))
    if options.every_id and (untested := untested_ids(provoked)):
        print("FAIL no test provokes", ", ".join(untested))
        return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
