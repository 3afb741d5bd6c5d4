"""What the code at one place of a random program may do, and the choice of its statements.

A program must print the same with its pragmas ignored as with any number of teams and threads. So
a scope knows which variables it owns, which it may only read, and which it may only update by one
commutative operator. Whatever else it finds out goes to a slot of `out` that no one else touches.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random

from variables import Variable, random_variable

Lines = list[str]


class Place(Enum):
    HOST = auto()        # outside all regions
    SERIAL = auto()      # one thread runs each instance of the code
    CONCURRENT = auto()  # the same, in a `loop`: no synchronization and no tasks
    SIMD = auto()        # one lane runs it
    TEAMS = auto()       # every team runs it
    PARALLEL = auto()    # every thread of a team runs it, and together they own the variables


RUN_ONCE = (Place.SERIAL, Place.CONCURRENT, Place.SIMD)


@dataclass(frozen=True)
class Update:
    variable: Variable
    operator: str
    # "atomic" or "critical". Without one, the variable is this thread's copy in a reduction.
    guard: str = ""


@dataclass
class Program:
    random: Random
    functions: Lines = field(default_factory=list)
    slots: int = 0
    names: int = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"


@dataclass(frozen=True)
class Scope:
    program: Program
    place: Place
    # How many more levels may nest inside.
    depth: int
    is_on_device: bool = False
    owned: tuple[Variable, ...] = ()
    readable: tuple[Variable, ...] = ()
    updates: tuple[Update, ...] = ()
    # The code runs at most `instances` times, and the expression `instance` tells them apart.
    instances: int = 1
    instance: str = "0"

    @property
    def random(self) -> Random:
        return self.program.random

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def maybe(self, probability: float, *choices: str) -> list[str]:
        return [self.random.choice(choices)] if self.chance(probability) else []

    def inside(self, place: Place | None = None) -> Scope:
        return replace(self, place=place or self.place, depth=self.depth - 1)

    def repeated(self, count: int, index: str) -> Scope:
        instance = index if self.instance == "0" else f"({self.instance} * {count} + {index})"
        return replace(self, instances=self.instances * count, instance=instance)

    def value(self, depth: int = 2) -> str:
        """An expression of type u64."""
        random, variables = self.random, self.owned + self.readable
        if depth > 0 and self.chance(0.6):
            form = random.choice(["({} + {})", "({} - {})", "({} ^ {})", "({} * 3 + {})",
                                  "mix({}, {})", "({} % 3 ? {} : 7)", "({} >> {} % 9)"])
            return form.format(self.value(depth - 1), self.value(depth - 1))
        if variables and self.chance(0.7):
            return random.choice(variables).any_scalar(random, self.simple_value()).read()
        return self.simple_value()

    def simple_value(self) -> str:
        number = f"{self.random.randrange(1000)}ul"
        return number if self.instance == "0" else f"({self.instance} + {number})"

    def record(self, value: str) -> str:
        """A statement that makes the value part of the program's output."""
        first = self.program.slots
        self.program.slots += self.instances
        return f"out[{first} + {self.instance}] += {value} + 1;"

    def observe(self, variables: Iterable[Variable]) -> Lines:
        statement = self.record("{read} * {factor}")
        return [line for variable in variables for line in variable.for_each_scalar(statement)]

    def assign(self, variable: Variable) -> Lines:
        return variable.for_each_scalar("{scalar} = {value};", self.value(1))

    def declare(self, count: int) -> tuple[tuple[Variable, ...], Lines]:
        variables = tuple(random_variable(self.random, self.program.name("v"))
                          for _ in range(count))
        lines = []
        for variable in variables:
            size = f"[{len(variable.indices)}]" if variable.indices else ""
            lines += [f"{variable.type.name} {variable.name}{size};", *self.assign(variable)]
        return variables, lines

    def statement(self) -> Lines:
        choices = [production for production in PRODUCTIONS if self.place in production.places
                   and (self.depth > 0 or not production.nests)]
        [chosen] = self.random.choices(choices, [production.weight for production in choices])
        return chosen.write(self)

    def statements(self) -> Lines:
        """The contents of a block of code that runs once."""
        variables, lines = self.declare(self.random.choice([0, 0, 1, 2]) if self.depth > 0 else 0)
        inner = replace(self, owned=self.owned + variables)
        for _ in range(self.random.randint(1, 2)):
            lines += inner.statement()
        lines += [line for update in self.updates if self.chance(0.7)
                  for line in inner.apply(update)]
        if inner.owned:
            target = self.random.choice(inner.owned).any_scalar(self.random, inner.value(0))
            lines += inner.assign(target)
        return lines + (inner.observe(variables) or [inner.record(inner.value())])

    def apply(self, update: Update) -> Lines:
        target = update.variable.any_scalar(self.random, self.simple_value())
        path, operator, value = target.path, update.operator, self.value(1)
        operand = {"*": f"({value} % 2 ? 1 : -1)" if target.type.is_floating
                   else f"(unsigned)({value} | 1)",
                   "&": f"~({target.type.name})(1 << {value} % 5)",
                   "&&": f"{value} % 97", "||": f"{value} % 97 == 0",
                   }.get(operator, target.type.narrow(value))
        if operator in ("min", "max"):
            order = "<" if operator == "min" else ">"
            statement = f"if ({operand} {order} {path}) {{ {path} = {operand}; }}"
            guard = update.guard.replace("atomic", "atomic compare")
        elif operator in ("&&", "||"):
            statement, guard = f"{path} = {path} {operator} {operand};", update.guard
        else:
            statement, guard = f"{path} {operator}= {operand};", update.guard
        return [pragma(guard), statement] if guard else [statement]


@dataclass(frozen=True)
class Production:
    write: Callable[[Scope], Lines]
    weight: float
    places: Sequence[Place]
    nests: bool


PRODUCTIONS: list[Production] = []
Writer = Callable[[Scope], Lines]


def production(weight: float, *places: Place, nests: bool = True) -> Callable[[Writer], Writer]:
    """Makes a function one of the ways to write a statement at those places."""

    def register(write: Writer) -> Writer:
        PRODUCTIONS.append(Production(write, weight, places, nests))
        return write

    return register


def pragma(name: str, clauses: Iterable[str] = ()) -> str:
    return " ".join(["#pragma omp", name, *clauses])


def braced(lines: Lines, head: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *("  " + line for line in lines), "}"]
