#!/usr/bin/env python3
"""Compiles programs, runs them, and compares what they do with what they must do.

    tests/run_programs.py tests/programs/core --flags=-O0 --flags='-O2 --offload-arch=cpu'

Code for an NVIDIA GPU runs on the simulator. A program must exit with 0 and, if NAME.out lies
beside it, print exactly that. Lines of its own can say more:

    // flags: -DN=4            add these compiler flags
    // environment: NAME=1     run with these variables
    // devices: vgpu cpu       leave it out on other devices
    // aborts: TEXT            it must stop with another status, and TEXT on standard error
    // says: TEXT              its messages have TEXT
    // never: TEXT             they lack TEXT
    // reports: N              the checker makes just so many
    // on purpose: KIND        if built with -fsanitize=offload, it must report [offload-KIND]
    code // bug: KIND NAME     the same under -fsanitize=offload, on vgpu; the report must have
                               this line, [offload-KIND], and the variable unless NAME is -

A program that mentions MENDED is built again with that macro, and then follows the advice. It must
exit with 0, and the checker must be silent.
"""

import difflib
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import (COMPILER, Failure, Result, argument_parser, execute, find_sources, judge_all,
                     lacks, setting_words, settings)

SKIPPED = 77  # the status that tests/CMakeLists.txt gives that meaning
CHECKER = "-fsanitize=offload"
MENDED = "-DMENDED"
BUG = re.compile(r"// bug: (\S+) (\S+)")


@dataclass
class Program:
    source: Path
    flags: list[str]

    def __str__(self) -> str:
        return f"{self.source.parent.name}/{self.source.name} [{shlex.join(self.flags)}]"

    def bug_report(self) -> list[str]:
        """The texts that the checker's report must have."""
        texts = []
        for number, line in enumerate(self.source.read_text(errors="replace").split("\n"), 1):
            if bug := BUG.search(line):
                texts += [f"{self.source.name}:{number}:", f"[offload-{bug[1]}]"]
                texts += [] if bug[2] == "-" else [f"'{bug[2]}"]
        return texts

    def last_words(self) -> list[str]:
        """What it must say as it fails. Empty if it must succeed."""
        excused = setting_words(self.source, "on purpose") if CHECKER in self.flags else []
        return (settings(self.source, "aborts") + self.bug_report()
                + [f"[offload-{kind}]" for kind in excused])

    def suits_device(self) -> bool:
        devices = ["vgpu"] if self.bug_report() else setting_words(self.source, "devices")
        chosen = re.search(r"--offload-arch=(\w+)", " ".join(self.flags))
        return not devices or (chosen[1] if chosen else "vgpu") in devices

    def build(self, executable: Path) -> None:
        checker = [CHECKER] if self.bug_report() else []
        built = execute([COMPILER, *self.flags, *checker, *setting_words(self.source, "flags"),
                         self.source.name, "-o", executable, "-lm"], self.source.parent)
        if built.returncode != 0:
            raise Failure(f"does not compile:\n{built.stderr[:2000]}")

    def check(self, ran: Result) -> None:
        if MENDED in self.flags:
            if ran.returncode != 0 or ran.stderr:
                raise Failure(f"status {ran.returncode}:\n{ran.stderr[:2000]}")
            return
        if (any(text not in ran.stderr for text in settings(self.source, "says"))
                or any(text in ran.stderr for text in settings(self.source, "never"))
                or any(ran.stderr.count("[offload-") != int(n) for n in settings(self.source, "reports"))):
            raise Failure(f"says something else:\n{ran.stderr[:2000]}")
        if wanted := self.last_words():
            missing = [text for text in wanted if text not in ran.stderr]
            if ran.returncode == 0 or missing:
                raise Failure(f"status {ran.returncode}, lacking {missing}:\n{ran.stderr[:2000]}")
        elif ran.returncode != 0:
            raise Failure(f"status {ran.returncode}:\n{ran.stdout[-500:]}{ran.stderr[:2000]}")

        expected = self.source.with_suffix(".out")
        if expected.exists() and ran.stdout != expected.read_text(errors="replace"):
            difference = difflib.unified_diff(expected.read_text(errors="replace").splitlines(True),
                                              ran.stdout.splitlines(True), expected.name, "output")
            raise Failure("prints something else:\n" + "".join(difference)[:2000])

    def run(self, executable: Path, extra_environment: str) -> None:
        assignments = shlex.split(extra_environment) + setting_words(self.source, "environment")
        if "--offload-arch=sm_" in " ".join(self.flags):
            assignments.insert(0, "OMPC_SIMULATE=1")
        variables = dict(assignment.split("=", 1) for assignment in assignments)
        try:
            self.check(execute([executable], executable.parent, variables))
        except Failure as failure:
            raise Failure(f"{extra_environment} {failure}".lstrip()) from None


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--flags", action="append", help="one set of flags; repeat for more sets")
    parser.add_argument("--also-with", action="append", default=[], metavar="NAME=VALUE",
                        help="run each program once more, in this environment")
    parser.add_argument("--link-only", action="store_true", help="for a device that is not here")
    parser.add_argument("--needs", action="append", default=[], metavar="TOOL",
                        help="skip all if --doctor misses this tool")
    options = parser.parse_args()

    for tool in filter(lacks, options.needs):
        print(f"skipped: {tool} is not installed")
        return SKIPPED

    def judge(program: Program) -> None:
        with tempfile.TemporaryDirectory() as folder:
            executable = Path(folder, "program")
            program.build(executable)
            for environment in [] if options.link_only else ["", *options.also_with]:
                program.run(executable, environment)

    programs = [Program(source, shlex.split(flags) + more)
                for source in find_sources(options.paths) for flags in options.flags or [""]
                for more in ([[], [MENDED]] if b"MENDED" in source.read_bytes() else [[]])]
    suited = [program for program in programs if program.suits_device()]
    if programs and not suited:
        print("skipped: these programs are for other devices")
        return SKIPPED
    return judge_all(suited, judge)


if __name__ == "__main__":
    sys.exit(main())
