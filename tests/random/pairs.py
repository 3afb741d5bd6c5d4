#!/usr/bin/env python3
"""Prints the allowed pairs of OpenMP's features that a campaign has not made. It compiles nothing,
and reads the pairs from the programs' text, so that it does not take the generator's word."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from features import CLAUSES, Pair, allowed_pairs, on_directive, on_variable
from generate import choose, generate

MODIFIERS = {feature for features in CLAUSES.values() for feature in features if ":" in feature}
# These start with a list. In the other clauses, the list follows a colon if there is one.
LIST_FIRST = ("linear", "aligned")
STANDS_ALONE = ("cancel", "cancellation point", "ordered", "declare simd")


def split(directive: str) -> list[tuple[str, str]]:
    """Each word, and what it has in parentheses."""
    items, depth = [], 0
    for token in re.findall(r"\w+|\S", directive):
        depth -= token == ")"
        if depth > 0:
            items[-1][1].append(token)
        elif token not in "()":
            items.append((token, []))
        depth += token == "("
    return [(word, " ".join(argument)) for word, argument in items]


def leaves_and_clauses(directive: str) -> tuple[list[str], list[tuple[str, str]]]:
    items, leaves = split(directive), []
    while items and not (leaves and leaves[-1] in STANDS_ALONE):
        names = [" ".join(word for word, _ in items[:count]) for count in (3, 2, 1)]
        name = next((name for name in names if name in CLAUSES), None)
        is_clause = leaves and name in ("ordered", "allocate")
        if not name or is_clause:
            break
        leaves.append(name)
        items = items[len(name.split()):]
    return leaves, items


def features_of(clause: str, argument: str) -> set[str]:
    if clause == "ordered" and argument:
        return {"ordered:n"}
    return {clause} | {f"{clause}:{word}" for word in argument.split()} & MODIFIERS


def variables_of(clause: str, argument: str) -> set[str]:
    fields = re.sub(r"\[.*?\]", "", argument).split(":")
    return set(re.findall(r"\b[a-z]+\d+|\bout\b", fields[0 if clause in LIST_FIRST else -1]))


def pairs_of(directive: str, transformations: set[str]) -> Iterator[Pair]:
    leaves, clauses = leaves_and_clauses(directive)
    features, uses = set(transformations), defaultdict(set)
    for clause, argument in clauses:
        features |= features_of(clause, argument)
        for variable in variables_of(clause, argument):
            uses[variable] |= features_of(clause, argument)
    yield from ((leaf, feature) for leaf in leaves for feature in ["", *features])
    yield from (on_directive(*pair) for pair in combinations(features, 2))
    for names in uses.values():
        yield from (on_variable(*pair) for pair in combinations(names, 2))


def pairs_in(source: str) -> Iterator[Pair]:
    for run in re.findall(r"(?: *#pragma omp .*\n)+", source.replace("\\\n", "")):
        directives = re.findall(r"#pragma omp (.*)", run)
        for at, directive in enumerate(directives):
            below = {later.split()[0] for later in directives[at + 1:]} & {"tile", "unroll"}
            yield from pairs_of(directive, below)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    allowed = allowed_pairs()
    missing = set(allowed)
    for seed in range(options.first_seed, options.first_seed + options.count):
        missing.difference_update(pairs_in(generate(choose(seed))))
    for where, what in sorted(missing):
        print(f"{where}: {what or 'the directive itself'}")
    print(f"{len(allowed) - len(missing)} of {len(allowed)} pairs were made")


if __name__ == "__main__":
    main()
