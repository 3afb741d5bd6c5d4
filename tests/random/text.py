"""Helpers that lay out lines of C."""

import re
from collections.abc import Iterable

Lines = list[str]


def pragma(name: str, clauses: Iterable[str] = ()) -> str:
    return " ".join(["#pragma omp", name, *clauses])


def braced(lines: Lines, head: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *("  " + line for line in lines), "}"]


def counting(name: str, count: int | str) -> str:
    return f"for (int {name} = 0; {name} < {count}; {name}++)"


def promise(condition: str) -> str:
    """A statement that checks what OpenMP guarantees. The serial build leaves it out."""
    return f"PROMISE({condition});"


def words(lines: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(lines)))
