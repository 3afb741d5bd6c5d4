#!/usr/bin/env python3
"""Follows the pages of the course as a reader would.

In a page's `console` blocks, a line that starts with `$ ` is a command for bash, and the lines
after it are what a terminal shows. The commands run in a copy of the page's folder, and must
succeed. In the output, the amount of space between words does not count, a time such as `12 us`
or `3.4 ms` matches any time, `...` matches any part of a line, and a line of just `...` matches
any number of lines. The lines of a `c` block must be in one of the folder's sources.
"""

import argparse
import contextlib
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import COMPILER, PATIENCE_SECONDS, Failure, judge_all

SKIPPED = 77
TIME = r"\b\d+(?:\.\d+)? (?:ns|us|ms|s)\b"
ENVIRONMENT = {
    "PATH": f"{COMPILER.parent}:{os.environ['PATH']}",
    "NO_COLOR": "1",
    "OMP_TARGET_OFFLOAD": "mandatory",
    # Open MPI: ranks on this machine that talk through shared memory, even in a root's container.
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_plm": "isolated",
}


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def tidy(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def matches(shown: str, output: str) -> bool:
    def pattern(line: str) -> str:
        if line == "...":
            return r"(?:.*\n)*?"
        return ".*".join(TIME.join(map(re.escape, re.split(TIME, part)))
                         for part in line.split("...")) + r"\n"

    return bool(re.fullmatch("".join(map(pattern, tidy(shown))),
                             "".join(f"{line}\n" for line in tidy(output))))


def run_in_terminal(command: str, folder: Path) -> tuple[int, str]:
    """Through a pipe, a program's standard output would be held back until it ends."""
    screen, terminal = pty.openpty()
    shell = ["timeout", str(PATIENCE_SECONDS), "bash", "-o", "pipefail", "-c", command]
    with subprocess.Popen(shell, cwd=folder, env={**os.environ, **ENVIRONMENT},
                          stdin=subprocess.DEVNULL, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        output = b""
        with contextlib.suppress(OSError):  # how a terminal says that its last user has gone
            while chunk := os.read(screen, 1 << 16):
                output += chunk
    os.close(screen)
    return process.returncode, output.decode(errors="replace")


def check_quotations(page: Path) -> None:
    written = {line for source in page.parent.glob("*.c") for line in tidy(source.read_text())}
    for line in tidy("".join(blocks(page, "c"))):
        if line not in written:
            raise Failure(f"quotes a line that is in no source: {line}")


def follow(page: Path) -> None:
    check_quotations(page)
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")),
                       re.MULTILINE)
    if not steps:
        raise Failure("shows no command")
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(page.resolve().parent.parent, Path(folder, "course"))
        for command, shown in steps:
            status, output = run_in_terminal(command, copy / page.resolve().parent.name)
            if status != 0 or not matches(shown, output):
                raise Failure(f"$ {command}\nThe page shows:\n{shown}"
                              f"It ended with status {status}, and printed:\n{output}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="+", type=Path, help="README.md files of lessons")
    pages = []
    for page in parser.parse_args().pages:
        if " mpicc " in "".join(blocks(page, "console")) and not shutil.which("mpicc"):
            print(f"SKIP {page}: there is no mpicc; 'scripts/setup test' installs Open MPI")
        else:
            pages.append(page)
    return judge_all(pages, follow) if pages else SKIPPED


if __name__ == "__main__":
    sys.exit(main())
