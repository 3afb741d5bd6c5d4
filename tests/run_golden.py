#!/usr/bin/env python3
"""Compares the code that ompc makes with the files kept beside each source.

Each line `// golden: OUTPUT FLAGS...` of a source names one such file. An OUTPUT that ends in .ll
is LLVM IR, and any other is assembly. scripts/update-golden rewrites them all.

An IR file has only the definitions whose names match a line `// show: PATTERN`, and none of their
alignments, attributes or metadata.
"""

import difflib
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import COMPILER, Failure, argument_parser, execute, find_sources, judge_all, settings


def excerpt(ir: str, patterns: list[str]) -> str:
    definitions = re.finditer(r"^define [^@]*(@\S+)\(.*?^}\n|^(@\S+) = .*?\n", ir, re.M | re.S)
    text = "".join("\n" * bool(found[1]) + found[0] for found in definitions
                   if any(re.search(pattern, found[1] or found[2]) for pattern in patterns))
    noise = r", align \d+|,? ![\w.]+ !\d+| #\d+| +; preds = .*| (local_)?unnamed_addr"
    return re.sub(noise, "", text).lstrip()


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
        if self.expected.suffix != ".ll":
            return result.stdout
        if shown := excerpt(result.stdout, settings(self.source, "show")):
            return shown
        raise Failure("has nothing that '// show:' asks for")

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
