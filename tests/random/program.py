"""What all the places of one random program share: its names, slots and functions."""

from dataclasses import dataclass, field

from choices import Choices
from text import Lines


@dataclass
class Program:
    random: Choices
    # All that stands before the function `test`.
    functions: Lines = field(default_factory=list)
    requirements: set[str] = field(default_factory=set)
    # The first two slots of `out` belong to the prelude's macros.
    slots: int = 2
    labels: int = 0
    variables: list[str] = field(default_factory=list)
    globals: list[str] = field(default_factory=list)
    groupprivate_elements: int = 0

    def label(self, stem: str) -> str:
        """A new name for what no data-sharing clause may list."""
        self.labels += 1
        return f"{stem}{self.labels}"

    def name(self, stem: str) -> str:
        self.variables.append(self.label(stem))
        return self.variables[-1]

    def global_name(self, stem: str) -> str:
        self.globals.append(self.label(stem))
        return self.globals[-1]

    def reserve(self, slots: int) -> int:
        self.slots += slots
        return self.slots - slots
