#!/usr/bin/env python3
"""Compares the code that ompc makes with the files kept beside each source.

Each line `// golden: OUTPUT FLAGS...` of a source names one such file. An OUTPUT that ends in .ll
is LLVM IR, and any other is assembly. scripts/update-golden rewrites them all.
"""

import difflib
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import COMPILER, Failure, argument_parser, execute, find_sources, judge_all, settings


@dataclass
class Golden:
    source: Path
    expected: Path
    flags: list[str]

    def __str__(self) -> str:
        return self.expected.name

    def generate(self) -> str:
        # Run from the source's folder, so that no path of this machine gets into the output.
        form = ["-S", "-emit-llvm"] if self.expected.suffix == ".ll" else ["-S"]
        result = execute([COMPILER, *form, *self.flags, self.source.name, "-o", "-"],
                         self.source.parent)
        if result.returncode != 0:
            raise Failure(f"does not compile:\n{result.stderr}")
        return result.stdout

    def update(self) -> None:
        self.expected.write_text(self.generate())

    def compare(self) -> None:
        kept = self.expected.read_text() if self.expected.exists() else ""
        difference = "".join(difflib.unified_diff(
            kept.splitlines(True), self.generate().splitlines(True), self.expected.name, "now"))
        if difference:
            raise Failure(f"differs; if that is meant, run scripts/update-golden\n{difference}")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the files")
    options = parser.parse_args()

    goldens = [Golden(source, source.parent / name, flags)
               for source in find_sources(options.paths)
               for name, *flags in map(shlex.split, settings(source, "golden"))]
    return judge_all(goldens, Golden.update if options.update else Golden.compare)


if __name__ == "__main__":
    sys.exit(main())
