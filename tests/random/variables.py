"""The types and variables of a random program.

Expressions are computed in `u64`, where nothing overflows. Each type says how such a value is
narrowed to it, so that its reductions are exact in any order.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random


@dataclass(frozen=True)
class Type:
    name: str
    operators: tuple[str, ...]
    narrowing: str = "{}"
    is_floating: bool = False

    def narrow(self, value: str) -> str:
        return f"({self.name})({self.narrowing.format(value)})"


BITWISE = ("&", "|", "^")
EXTREMES = ("min", "max")
SMALL = "(int)({} % 61) - 30"

WRAPPING_TYPES = [Type(name, ("+", "+", "-", "*", *BITWISE, *EXTREMES))
                  for name in ("u64", "u64", "unsigned", "unsigned short", "unsigned char",
                               "short", "signed char")]
TYPES = [
    *WRAPPING_TYPES,
    *(Type(name, ("+", "+", "-", *BITWISE, *EXTREMES), SMALL) for name in ("int", "long")),
    *(Type(name, ("+", "+", "-", "*", *EXTREMES), SMALL, True) for name in ("float", "double")),
    *(Type(name, ("&&", "||"), "{} % 5 > 1") for name in ("_Bool", "int")),
]


@dataclass(frozen=True)
class Variable:
    """A scalar, an array or a struct, or a part of one."""

    name: str
    type: Type
    # Empty for a scalar.
    indices: range = range(0)
    members: tuple[Variable, ...] = ()
    # What follows the name, such as ".values".
    selector: str = ""
    # Not a section, a member or what a pointer points to, so it can be privatized.
    is_whole: bool = True

    @property
    def path(self) -> str:
        return self.name + self.selector

    @property
    def list_item(self) -> str:
        if self.indices and not self.is_whole:
            return f"{self.path}[{self.indices.start}:{len(self.indices)}]"
        return self.path

    @property
    def is_scalar(self) -> bool:
        return not self.indices and not self.members

    @property
    def is_reducible(self) -> bool:
        return not self.members and not self.selector

    def element(self, index: str) -> Variable:
        index = f"{self.indices.start} + {index}".removeprefix("0 + ")
        return Variable(self.name, self.type, selector=f"{self.selector}[{index}]", is_whole=False)

    def section(self, random: Random) -> Variable:
        start = random.choice(self.indices)
        return replace(self, indices=range(start, random.randint(start + 1, self.indices.stop)),
                       is_whole=False)

    def any_scalar(self, random: Random, value: str) -> Variable:
        """One of its scalars. In an array, `value` says which."""
        if self.members:
            return random.choice(self.members).any_scalar(random, value)
        return self.element(f"{value} % {len(self.indices)}") if self.indices else self

    def read(self) -> str:
        return f"(u64)(long){self.path}" if self.type.is_floating else f"(u64){self.path}"

    def for_each_scalar(self, statement: str, value: str = "1") -> list[str]:
        """Repeats a statement for all of it. The statement may name the {scalar}, the same {read}
        as a u64, and a {value} for it that comes from a {factor}, which varies along an array."""
        if self.members:
            return [line for member in self.members
                    for line in member.for_each_scalar(statement, value)]
        if not self.indices:
            return [statement.format(scalar=self.path, read=self.read(), factor=value,
                                     value=self.type.narrow(value))]
        [line] = self.element("each").for_each_scalar(statement, f"({value} + each * 74)")
        return [f"for (int each = 0; each < {len(self.indices)}; each++) {line}"]


RECORD = "struct record { unsigned char tag; u64 values[3]; short level; double weight; };"


def record_named(name: str) -> Variable:
    types = {type.name: type for type in TYPES}
    members = [("tag", "unsigned char", 0), ("values", "u64", 3), ("level", "short", 0),
               ("weight", "double", 0)]
    return Variable(name, Type("struct record", ()), members=tuple(
        Variable(name, types[type], range(length), selector=f".{member}", is_whole=False)
        for member, type, length in members))


def random_variable(random: Random, name: str) -> Variable:
    if random.random() < 0.15:
        return record_named(name)
    return Variable(name, random.choice(TYPES), range(random.choice([0] * 6 + [1, 3, 8, 40, 70])))
