"""The types and variables of a random program.

Expressions are computed in `u64`, where nothing overflows. Each type says how such a value is
narrowed to it, so that its reductions are exact in any order.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from choices import Choices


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
SMALL = "(int)({} & 63) - 30"

WRAPPING_TYPES = [Type(name, ("+", "+", "-", "*", *BITWISE, *EXTREMES))
                  for name in ("u64", "u64", "unsigned", "unsigned short", "unsigned char",
                               "short", "signed char")]
U64 = WRAPPING_TYPES[0]
TYPES = [
    *WRAPPING_TYPES,
    *(Type(name, ("+", "+", "-", *BITWISE, *EXTREMES), SMALL) for name in ("int", "long")),
    *(Type(name, ("+", "+", "-", "*", *EXTREMES), SMALL, True) for name in ("float", "double")),
    *(Type(name, ("&&", "||"), "{} % 5 > 1") for name in ("_Bool", "int")),
]
COMMON_TYPES = [type for type in TYPES
                if type.name in ("u64", "int", "float", "double") and "+" in type.operators]


def random_type(random: Choices, share_of_common: float = 0.3) -> Type:
    return random.choice(TYPES if random.chance(1 - share_of_common) else COMMON_TYPES)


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
    # No clause may name a groupprivate variable.
    is_listable: bool = True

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
        return self.is_listable and not self.selector

    def element(self, index: str) -> Variable:
        index = f"{self.indices.start} + {index}".removeprefix("0 + ")
        return replace(self, indices=range(0), selector=f"{self.selector}[{index}]", is_whole=False)

    def section(self, random: Choices) -> Variable:
        start = random.choice(self.indices)
        return replace(self, indices=range(start, random.between(start + 1, self.indices.stop)),
                       is_whole=False)

    def any_scalar(self, random: Choices, value: str) -> Variable:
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


def record_named(name: str) -> Variable:
    types = {type.name: type for type in TYPES}
    members = [("tag", "unsigned char", 0), ("values", "u64", 3), ("level", "short", 0),
               ("weight", "double", 0)]
    return Variable(name, Type("struct record", ()), members=tuple(
        Variable(name, types[type], range(length), selector=f".{member}", is_whole=False)
        for member, type, length in members))


# In elements of 4 or 8 bytes, the long ones lie on both sides of 4 KiB, above which a private copy
# leaves the stack, and of 8 KiB, up to which a GPU keeps freed blocks. Two of the longest overfill
# a team's 48 KiB of shared memory.
SHORT_LENGTHS = [1, 3, 4, 8, 16, 40, 70]
LONG_LENGTHS = [512, 513, 1024, 1025, 2100, 4096]


def random_length(random: Choices, longest: int) -> int:
    lengths = LONG_LENGTHS if random.chance(0.3) else SHORT_LENGTHS
    return random.choice([length for length in lengths if length <= longest] or [3])


def random_variable(random: Choices, name: str, longest: int) -> Variable:
    shape = random.favourite({"scalar": 5, "array": 4, "record": 1})
    if shape == "record":
        return record_named(name)
    length = random_length(random, longest) if shape == "array" else 0
    return Variable(name, random_type(random), range(length))
