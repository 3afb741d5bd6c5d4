"""What the code at one place of a random program may do, and the choice of its statements.

A program must print the same with its pragmas ignored as with any number of teams and threads. So
a scope knows which variables it owns, which it may only read, and which it may only update by one
commutative operator. Whatever else it finds out goes to a slot of `out` that no one else touches.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import wraps
from typing import Any, TypeVar, cast

from choices import Choices
from program import Program
from text import Lines, counting, pragma, promise
from updates import Update
from variables import Variable, random_variable

# The elements that all instances of a declaration have together, which bounds the running time.
MOST_ELEMENTS = 20000


class Place(Enum):
    HOST = auto()        # outside all regions
    SERIAL = auto()      # one thread runs each instance of the code
    CONCURRENT = auto()  # the same, in a `loop`: no synchronization and no tasks
    SIMD = auto()        # one lane runs it
    TEAMS = auto()       # every team runs it
    PARALLEL = auto()    # every thread of a team runs it, and together they own the variables


RUN_ONCE = (Place.SERIAL, Place.CONCURRENT, Place.SIMD)


@dataclass
class DeviceNumber:
    """An integer that is right only on the device. Its first use settles its value."""

    expression: str
    # What a `target` construct needs to reach it.
    clause: str
    value: int | None = None


@dataclass(frozen=True)
class Allocator:
    name: str
    alignment: int = 1

    @property
    def creation(self) -> str:
        handle = f"omp_allocator_handle_t {self.name}"
        return f"ONLY_OPENMP({handle} = aligning_allocator({self.alignment}));"

    @property
    def destruction(self) -> str:
        return f"ONLY_OPENMP(omp_destroy_allocator({self.name}));"


PREDEFINED_ALLOCATORS = [Allocator(f"omp_{kind}_mem_alloc")
                         for kind in ("default", "large_cap", "cgroup")]


Function = TypeVar("Function", bound=Callable[..., Any])


def part(function: Function) -> Function:
    """Gives the function's choices a part of the tree, which can then be pruned alone."""

    @wraps(function)
    def in_part(owner: Any, *arguments: Any, **keywords: Any) -> Any:
        with owner.random.part(function.__name__):
            return function(owner, *arguments, **keywords)

    return cast(Function, in_part)


@dataclass(frozen=True)
class Scope:
    program: Program
    place: Place
    # How many more levels may nest inside.
    depth: int
    owned: tuple[Variable, ...] = ()
    readable: tuple[Variable, ...] = ()
    updates: tuple[Update, ...] = ()
    # The code runs at most `instances` times, and the expression `instance` tells them apart.
    instances: int = 1
    instance: str = "0"
    # The parallel regions around it on its own device.
    level: int = 0
    is_on_device: bool = False
    # The device holds `out` and the variables, and the host's copies are stale.
    is_resident: bool = False
    # It is within `simd`, `loop` or `order(concurrent)`, so it may call no `omp_` routine.
    is_unordered: bool = False
    is_in_task: bool = False
    # It is a short loop body of simple arithmetic, as the vectoriser wants it.
    is_plain: bool = False
    # An `int` below 3 that is read from memory, and that neighbouring iterations often share.
    key: str = ""
    device_numbers: tuple[DeviceNumber, ...] = ()
    allocators: tuple[Allocator, ...] = ()

    @property
    def random(self) -> Choices:
        return self.program.random

    def chance(self, probability: float) -> bool:
        return self.random.chance(probability)

    def sometimes(self, probability: float) -> bool:
        return self.random.sometimes(probability)

    @part
    def maybe(self, probability: float, *choices: str) -> list[str]:
        return [self.random.choice(choices)] if self.sometimes(probability) else []

    def inside(self, place: Place | None = None) -> Scope:
        return replace(self, place=place or self.place, depth=self.depth - 1)

    def repeated(self, count: int, index: str) -> Scope:
        instance = index if self.instance == "0" else f"({self.instance} * {count} + {index})"
        return replace(self, instances=self.instances * count, instance=instance)

    def owning(self, *variables: Variable) -> Scope:
        return replace(self, owned=self.owned + variables)

    def reading(self, *variables: Variable) -> Scope:
        return replace(self, readable=self.readable + variables)

    def blind(self) -> Scope:
        return replace(self, owned=(), readable=(), updates=(), key="")

    @part
    def known(self, number: int) -> str:
        """An `int` with that value, which the compiler or even the host may be unable to tell."""
        if self.is_on_device and self.device_numbers and self.chance(0.8):
            source = self.random.choice(self.device_numbers)
            if source.value is None:
                source.value = number
            difference = number - source.value
            return f"{source.expression} + {difference}".removesuffix(" + 0")
        return f"{number} + zero" if self.chance(0.4) else str(number)

    @part
    def value(self, depth: int = 2) -> str:
        """An expression of type u64."""
        random, variables = self.random, self.owned + self.readable
        if depth > 0 and self.chance(0.45):
            forms = ["({} + {})", "({} - {})", "({} ^ {})", "({} * 3 + {})"]
            if not self.is_plain:
                forms += ["mix({}, {})", "({} % 3 ? {} : 7)", "({} >> {} % 9)"]
            return random.choice(forms).format(self.value(depth - 1), self.value(depth - 1))
        if variables and self.chance(0.75):
            return random.choice(variables).any_scalar(random, self.simple_value()).read()
        return self.simple_value()

    def simple_value(self) -> str:
        number = f"{self.random.between(1, 99)}ul"
        if self.instance != "0":
            return f"({self.instance} + {number})"
        return f"(zero + {number})" if self.place != Place.HOST and self.chance(0.5) else number

    def record(self, value: str) -> str:
        """A statement that makes the value part of the program's output."""
        slot = f"{self.program.reserve(self.instances)} + {self.instance}".removesuffix(" + 0")
        return f"out[{slot}] += {value} + 1;"

    def observe(self, variables: Iterable[Variable]) -> Lines:
        statement = self.record("{read} * {factor}")
        return [line for variable in variables for line in variable.for_each_scalar(statement)]

    @part
    def observe_together(self, variables: Sequence[Variable]) -> Lines:
        """Perhaps a team's other threads look too. They must see what its first has written."""
        lines = self.observe(variables)
        has_team = self.place == Place.SERIAL and self.is_on_device and self.level == 0
        if not variables or not has_team or self.instances > 40 or not self.chance(0.6):
            return lines
        name = self.program.label("reader")
        reader = self.repeated(34, name)
        # The variables that they do not look at can stay on the first thread's stack.
        shared = [each for each in variables[:-1] if self.chance(0.5)] + [variables[-1]]
        reads = [each.any_scalar(self.random, reader.simple_value()).read() for each in shared]
        return [pragma("parallel for"), counting(name, 34), "  " + reader.record(" + ".join(reads)),
                *lines]

    def assign(self, variable: Variable) -> Lines:
        return variable.for_each_scalar("{scalar} = {value};", self.value(1))

    def allocator(self) -> Allocator:
        if self.is_on_device:
            self.program.requirements.add("dynamic_allocators")
        if self.allocators and self.chance(0.9):
            return self.random.choice(self.allocators)
        return self.random.choice(PREDEFINED_ALLOCATORS)

    @part
    def define(self, variable: Variable) -> Lines:
        """Declares the variable, in any kind of storage, and gives it a value."""
        length = len(variable.indices)
        may_vary = 0 < length <= 70 and self.place in RUN_ONCE
        may_allocate = self.place in (Place.HOST, Place.SERIAL) and not self.is_unordered
        storage = self.random.favourite({
            "automatic": 10,
            "variable length": may_vary * (30 if self.device_numbers else 1),
            "allocated": may_allocate * (20 if self.allocators else 0.3)})
        size = self.known(length) if storage == "variable length" else length
        lines = [f"{variable.type.name} {variable.name}{f'[{size}]' if length else ''};"]
        if storage == "allocated":
            allocator = self.allocator()
            aligned = self.maybe(0.3, "align(64)")
            alignment = max(allocator.alignment, 64 if aligned else 1)
            lines += [pragma(f"allocate({variable.name}) allocator({allocator.name})", aligned),
                      promise(f"is_aligned(&{variable.name}, {alignment})")]
        return lines + self.assign(variable)

    @part
    def declare(self, count: int) -> tuple[tuple[Variable, ...], Lines]:
        is_replicated = self.place in (Place.TEAMS, Place.PARALLEL)
        longest = 70 if is_replicated else MOST_ELEMENTS // self.instances
        variables, lines = [], []
        for _ in range(count):
            with self.random.part("variable"):
                variables.append(random_variable(self.random, self.program.name("v"), longest))
                lines += self.define(variables[-1])
        return tuple(variables), lines

    @part
    def statement(self) -> Lines:
        weights = {name: production.weight_in(self) for name, production in PRODUCTIONS.items()}
        name = self.random.favourite({"nothing": 0.001, **weights})
        return PRODUCTIONS[name].write(self) if name in PRODUCTIONS else []

    @part
    def statements(self) -> Lines:
        """The contents of a block of code that runs once."""
        counts = [0, 0, 1, 1, 2] if self.depth > 0 else [0]
        if self.device_numbers or self.allocators:
            counts = [0, 1, 2, 2]
        variables, lines = self.declare(self.random.choice(counts))
        inner = self.owning(*variables)
        for _ in range(self.random.choice([1, 1, 2, 2, 3] if self.depth > 0 else [1])):
            lines += inner.statement()
        for update in self.updates:
            lines += inner.apply(update)
        return lines + inner.observe_together(variables)

    @part
    def apply(self, update: Update) -> Lines:
        if not self.chance(0.9):
            return []
        # Neighbouring iterations either share an element or spread over all of them.
        position = self.random.choice([self.simple_value(), f"(u64)bucket({self.instance})"])
        target = update.variable.any_scalar(self.random, position)
        if self.key and len(update.variable.indices) >= 3 and self.chance(0.8):
            target = update.variable.element(self.key)
        return update.lines(self.random, target, self.value(1))


Writer = Callable[[Scope], Lines]


@dataclass(frozen=True)
class Production:
    write: Writer
    weight: float
    places: Sequence[Place]
    nests: bool
    when: Callable[[Scope], Any]

    def weight_in(self, scope: Scope) -> float:
        if scope.place not in self.places or (self.nests and scope.depth <= 0):
            return 0
        return self.weight if self.when(scope) else 0


PRODUCTIONS: dict[str, Production] = {}


def production(weight: float, *places: Place, nests: bool = True,
               when: Callable[[Scope], Any] = lambda scope: True) -> Callable[[Writer], Writer]:
    """Makes a function one of the ways to write a statement at those places."""

    def register(write: Writer) -> Writer:
        assert write.__name__ not in PRODUCTIONS
        PRODUCTIONS[write.__name__] = Production(write, weight, places, nests, when)
        return write

    return register


def may_call_openmp(scope: Scope) -> bool:
    return not scope.is_unordered
