#!/usr/bin/env python3
"""Builds programs with --profile, and holds each one's JSON against the marks in its source.

    // counts: KIND.COUNTER=N ...   this line has these counts, summed over all kernels
    // finds: NAME VARIABLE         there is such a finding at this line; a VARIABLE of - is any
    // remedy: TEXT                 a finding's remedy has this text
    // not: NAME ...                there is no such finding anywhere
    // slower: FACTOR               this kernel takes at least FACTOR times as long as
    // baseline                     this one

A program that mentions MENDED is built again with that macro, and then follows the remedies. It
must print the same, have none of the findings, and take less time.
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import COMPILER, Failure, argument_parser, execute, find_sources, judge_all


def profile_of(source: Path, flags: list[str]) -> tuple[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        for command in ([COMPILER, "--profile", *flags, source, "-lm"], ["./a.out"]):
            result = execute(command, folder, {"OMPC_PROFILE": "profile.json"})
            if result.returncode != 0:
                raise Failure(result.stderr)
        return result.stdout, json.loads(Path(folder, "profile.json").read_text())


def holds(profile: Any, line: int, mark: str, text: str, baseline: int) -> bool:
    findings, words = profile["findings"], text.split()
    if mark == "counts":
        rows = [row for kernel in profile["kernels"] for row in kernel["lines"] if row["line"] == line]
        return all(sum(row[kind][counter] for row in rows) == int(wanted)
                   for kind, counter, wanted in (re.split("[.=]", word) for word in words))
    if mark == "finds":
        return any([each["line"], each["name"]] == [line, words[0]] and words[1] in ("-", each["variable"])
                   for each in findings)
    if mark == "remedy":
        return any(text.strip() in each["remedy"] for each in findings)
    if mark == "not":
        return not any(each["name"] in words for each in findings)
    seconds = {kernel["line"]: kernel["estimated_seconds"] for kernel in profile["kernels"]}
    return bool(seconds[line] >= float(text) * seconds[baseline])


def judge(source: Path, flags: list[str]) -> None:
    lines = list(enumerate(source.read_text().splitlines(), 1))
    marks = [(number, *found) for number, line in lines
             for found in re.findall(r"// (counts|finds|remedy|not|slower):([^/]*)", line)]
    baseline = next((number for number, line in lines if "// baseline" in line), 0)
    output, profile = profile_of(source, flags)
    if source.with_suffix(".out").exists() and output != source.with_suffix(".out").read_text():
        raise Failure(f"it prints {output}")
    for number, mark, text in marks:
        if not holds(profile, number, mark, text, baseline):
            raise Failure(f"line {number} does not have '{mark}:{text}'; it finds {profile['findings']}")
    if "MENDED" not in source.read_text():
        return
    mended_output, mended = profile_of(source, [*flags, "-DMENDED"])
    before, after = (sum(each[f"{part}_seconds"] for part in ("kernel", "launch", "copy"))
                     for each in (profile, mended))
    named = {text.split()[0] for _, mark, text in marks if mark == "finds"}
    if mended_output != output or after >= before or named & {each["name"] for each in mended["findings"]}:
        raise Failure(f"mended, it prints {mended_output}, takes {after} for {before}, and finds {mended['findings']}")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--flags", default="")
    options = parser.parse_args()
    return judge_all(find_sources(options.paths), lambda source: judge(source.resolve(), options.flags.split()))


if __name__ == "__main__":
    sys.exit(main())
