"""A construct that runs its body concurrently, while its clauses and its body are gathered."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from choices import Choices
from clauses import Schedule
from loops import Nest
from scope import RUN_ONCE, Place, Scope
from text import Lines
from transformations import Transformation
from updates import Update
from variables import Variable


@dataclass
class Construct:
    outer: Scope
    # The names of the leaf constructs, outermost first.
    leaves: Sequence[str]
    nest: Nest | None = None
    transformation: Transformation = Transformation(0)
    # Its `target` is a directive of its own.
    is_split: bool = False
    # It would be wrong on the host.
    needs_device: bool = False
    # What shapes all of it: "inscan", "task", "ordered", "doacross", "concurrent", or nothing.
    mode: str = ""
    schedule: Schedule = Schedule()
    team_schedule: Schedule = Schedule()

    clauses: list[str] = field(default_factory=list)
    target_clauses: list[str] = field(default_factory=list)
    # The directives of the constructs that it needs around it.
    wrappers: Lines = field(default_factory=list)
    # The names in its data-sharing clauses, and those of them that no map clause may have too.
    listed: set[str] = field(default_factory=set)
    privatized: set[str] = field(default_factory=set)

    # What the body may do.
    owned: list[Variable] = field(default_factory=list)
    readable: list[Variable] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    # What each iteration must do: set these before it reads them, perhaps assign these, and so on.
    fresh: list[Variable] = field(default_factory=list)
    conditional: list[Variable] = field(default_factory=list)
    scanned: list[Update] = field(default_factory=list)
    ordered: list[Variable] = field(default_factory=list)

    # Code around the construct, and around its body.
    before: Lines = field(default_factory=list)
    after: Lines = field(default_factory=list)
    opening: Lines = field(default_factory=list)
    closing: Lines = field(default_factory=list)
    # The name of the constant that numbers the iterations.
    index: str = ""
    key: str = ""

    @property
    def random(self) -> Choices:
        return self.outer.random

    def has(self, *leaves: str) -> bool:
        return any(leaf in self.leaves for leaf in leaves)

    @property
    def is_combined_target(self) -> bool:
        return self.has("target") and not self.is_split

    @property
    def is_unordered(self) -> bool:
        return self.has("simd", "loop") or self.mode == "concurrent"

    @property
    def takes_reductions(self) -> bool:
        if self.leaves[0] == "loop":
            return self.outer.place != Place.TEAMS
        return self.has("teams", "parallel", "for", "simd", "sections", "taskloop", "scope")

    @property
    def takes_task_reductions(self) -> bool:
        return (self.has("parallel", "for", "sections") and not self.outer.is_unordered
                and not self.has("teams", "distribute", "simd", "loop", "taskloop")
                and "nowait" not in self.clauses)

    @property
    def has_surroundings(self) -> bool:
        """Whether one thread runs the code before and after it, and has the data."""
        if self.has("target") and self.outer.is_resident:
            return False
        return self.outer.place in (Place.HOST, *RUN_ONCE)

    @property
    def surroundings(self) -> Scope:
        is_on_device = self.outer.is_on_device and not self.has("target")
        return replace(self.outer.blind(), is_on_device=is_on_device)

    def permits(self, guard: str) -> bool:
        if self.has("loop") or self.mode == "concurrent" or self.outer.place == Place.CONCURRENT:
            return False
        if self.outer.place == Place.SIMD:
            return guard == "atomic"
        return guard == "atomic" or not self.has("teams", "simd")

    def scope(self, place: Place) -> Scope:
        """Where its body stands."""
        outer = self.outer
        return replace(outer.inside(place), owned=tuple(self.owned), readable=tuple(self.readable),
                       updates=tuple(self.updates), level=outer.level + self.has("parallel"),
                       is_unordered=outer.is_unordered or self.is_unordered,
                       is_in_task=outer.is_in_task or self.has("taskloop"),
                       key=self.key or outer.key)
