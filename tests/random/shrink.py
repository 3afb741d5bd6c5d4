"""Makes a failing program smaller, by pruning the tree of the choices that made it."""

from collections.abc import Callable

from choices import Part
from generate import generate


class Shrinker:
    def __init__(self, tree: Part, still_fails: Callable[[str], bool], budget: int) -> None:
        self.tree, self.still_fails, self.budget = tree, still_fails, budget
        self.best = generate(tree)
        self.tried: set[str] = set()

    def attempt(self, part: Part, numbers: list[int], children: list[Part], saving: int) -> bool:
        """Gives the part these contents, if that saves so many characters and keeps the fault."""
        if self.budget <= 0 or (numbers, children) == (part.numbers, part.children):
            return False
        before = part.numbers, part.children
        part.numbers, part.children = numbers, children
        source = generate(self.tree)
        if len(source) <= len(self.best) - saving and source not in self.tried:
            self.tried.add(source)
            self.budget -= 1
            if self.still_fails(source):
                self.best = source
                return True
        part.numbers, part.children = before
        return False

    def prune(self, part: Part, saving: int) -> None:
        if self.attempt(part, [], [], saving):
            return
        if part.kind == "statement":
            for inner in list(part.walk())[1:]:
                if inner.kind == "statement" and inner.numbers:
                    if self.attempt(part, inner.numbers, inner.children, saving):
                        break
        for child in part.children:
            self.prune(child, saving)
        for at in range(len(part.numbers)):
            numbers = [*part.numbers[:at], 0, *part.numbers[at + 1:]]
            self.attempt(part, numbers, part.children, saving)


def shrink(tree: Part, still_fails: Callable[[str], bool], budget: int) -> str:
    """The smallest failing program that `budget` trials find. Large savings are tried first."""
    shrinker = Shrinker(tree, still_fails, budget)
    for saving in (300, 60, 10):
        shrinker.prune(tree, saving)
    return shrinker.best
