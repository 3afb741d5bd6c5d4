"""The random choices that make a program, recorded as a tree and replayed from one.

Any tree gives a valid program, since a number that is missing or out of range counts as 0, and 0
is always the simplest choice. So a program is shrunk by pruning its tree.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


@dataclass
class Part:
    """The choices for one statement, clause or the like. Changing them disturbs no other part."""

    kind: str
    numbers: list[int] = field(default_factory=list)
    children: list[Part] = field(default_factory=list)

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()

    def children_of(self, kind: str) -> list[Part]:
        return [child for child in self.children if child.kind == kind]


class Choices:
    def __init__(self, source: int | Part) -> None:
        """The source is a seed, or a tree to replay."""
        self.tree = Part("program")
        self.current = self.tree
        self.replayed = source if isinstance(source, Part) else None
        self.random = Random(0 if isinstance(source, Part) else source)
        self.tastes: dict[str, float] = {}
        # Some programs take about half of the clauses on offer, so that any two meet.
        self.is_lavish = self.random.random() < 0.2

    @contextmanager
    def part(self, kind: str) -> Iterator[None]:
        outer, outer_replayed = self.current, self.replayed
        if outer_replayed:
            unused = outer_replayed.children_of(kind)[len(outer.children_of(kind)):]
            self.replayed = unused[0] if unused else Part(kind)
        self.current = Part(kind)
        outer.children.append(self.current)
        yield
        self.current, self.replayed = outer, outer_replayed

    def number(self, allowed: Sequence[int], draw: Callable[[], int]) -> int:
        if self.replayed:
            unused = self.replayed.numbers[len(self.current.numbers):]
            number = unused[0] if unused and unused[0] in allowed else allowed[0]
        else:
            number = draw()
        self.current.numbers.append(number)
        return number

    def chance(self, probability: float) -> bool:
        allowed = [0, 1] if probability > 0 else [0]
        return bool(self.number(allowed, lambda: int(self.random.random() < probability)))

    def sometimes(self, probability: float) -> bool:
        """The chance of an optional clause."""
        if self.is_lavish and probability > 0:
            probability = max(probability, 0.45)
        return self.chance(probability)

    def below(self, count: int) -> int:
        return self.number(range(count), lambda: self.random.randrange(count))

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.below(highest - lowest + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def taste(self, name: str) -> float:
        """Each program favours a few features, so that rare ones meet each other often."""
        if name not in self.tastes:
            self.tastes[name] = self.random.choice([0.2, 0.2, 1, 1, 1, 5])
        return self.tastes[name]

    def favourite(self, weights: Mapping[str, float]) -> str:
        """One of the names. The first is the simplest, and no other is chosen at a weight of 0."""
        names = list(weights)
        allowed = [at for at, name in enumerate(names) if at == 0 or weights[name] > 0]

        def draw() -> int:
            biased = [weights[names[at]] * self.taste(names[at]) for at in allowed]
            return self.random.choices(allowed, biased)[0]

        return names[self.number(allowed, draw)]
