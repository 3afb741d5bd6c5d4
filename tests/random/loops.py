"""Nests of loops in every canonical form (OpenMP 5.2, 4.4.1)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from scope import Scope, part
from text import Lines, braced

MOST_INSTANCES = 600
TABLE_SIZE = 2000
# On both sides of a warp, of the usual teams of 128 and 256 threads, and of the largest team.
COUNTS = [4, 0, 1, 2, 3, 5, 7, 8, 12, 16, 24, 31, 32, 33, 64, 65, 128, 129, 256, 257, 600]
LONG_COUNTS = [256, 1024, 1025, 2048, 4099]

INTEGER_TYPES = {
    **{name: range(-2 ** (bits - 1), 2 ** (bits - 1))
       for name, bits in [("signed char", 8), ("short", 16), ("int", 32), ("long", 64)]},
    **{name: range(2 ** bits) for name, bits in
       [("unsigned char", 8), ("unsigned short", 16), ("unsigned", 32), ("unsigned long", 64)]},
}


@dataclass(frozen=True)
class Loop:
    type: str
    name: str
    first: str
    test_and_step: str
    # The number of the iteration, which is below `most`.
    index: str
    most: int
    surely_runs: bool
    # It has exactly `most` iterations.
    is_exact: bool = False
    # It is `for (int i = 0; i < n; i++)`.
    is_plain: bool = False


@dataclass(frozen=True)
class Nest:
    loops: tuple[Loop, ...]
    is_rectangular: bool = True

    @property
    def most(self) -> int:
        return prod(loop.most for loop in self.loops)

    @property
    def surely_runs(self) -> bool:
        return all(loop.surely_runs for loop in self.loops)

    @property
    def is_exact(self) -> bool:
        return all(loop.is_exact for loop in self.loops)

    @property
    def is_plain(self) -> bool:
        return all(loop.is_plain for loop in self.loops)

    @property
    def index(self) -> str:
        index = self.loops[0].index
        for loop in self.loops[1:]:
            index = f"({index} * {loop.most} + {loop.index})"
        return index

    def around(self, body: Lines, declares: bool = True, innermost: Sequence[str] = ()) -> Lines:
        """`innermost` has the directives that stand before the last loop."""
        heads = [f"for ({loop.type + ' ' if declares else ''}{loop.name} = {loop.first}; "
                 f"{loop.test_and_step})" for loop in self.loops]
        return [*heads[:-1], *innermost, *braced(body, heads[-1])]


@part
def constant(scope: Scope, type: str, value: int) -> str:
    """`zero` hides the value from the compiler."""
    if abs(value) < 2 ** 30 and type == "int":
        return f"({scope.known(value)})"
    hidden = " + zero" if scope.chance(0.5) else ""
    return f"({type})({value % 2 ** 64}ul{hidden})"


def test_and_step(scope: Scope, name: str, relation: str, bound: str, step: int) -> str:
    mirrored = relation.translate(str.maketrans("<>", "><"))
    test = f"{name} {relation} {bound}" if scope.chance(0.8) else f"{bound} {mirrored} {name}"
    sign = "+" if step > 0 else "-"
    if abs(step) == 1 and (relation == "!=" or scope.chance(0.7)):
        return f"{test}; " + scope.random.choice([name + sign * 2, sign * 2 + name])
    type = "int" if abs(step) < 2 ** 31 else "long"
    size, signed = constant(scope, type, abs(step)), constant(scope, type, step)
    return f"{test}; " + scope.random.choice([
        f"{name} {sign}= {size}", f"{name} {sign}= {size}", f"{name} = {name} {sign} {size}",
        f"{name} += {signed}", f"{name} = {signed} + {name}"])


def choose_bound(scope: Scope, end: int, step: int, count: int) -> tuple[str, int]:
    """A relation and a bound that stop the loop just as its variable gets to `end`."""
    direction = 1 if step > 0 else -1
    if abs(step) == 1 and scope.chance(0.2):
        return "!=", end
    relation = "<" if step > 0 else ">"
    if count == 0:
        return relation, end
    bound = end - direction * scope.random.below(abs(step))
    return (relation + "=", bound - direction) if scope.chance(0.4) else (relation, bound)


def plain_loop(scope: Scope, count: int) -> Loop:
    name = scope.program.name("i")
    return Loop("int", name, "0", f"{name} < {scope.known(count)}; {name}++", name, max(count, 1),
                surely_runs=count > 0, is_exact=count > 0, is_plain=True)


def integer_loop(scope: Scope, count: int) -> Loop:
    random, name = scope.random, scope.program.name("i")
    type = random.choice([*INTEGER_TYPES, "int", "int", "int"])
    lowest, highest = INTEGER_TYPES[type][0], INTEGER_TYPES[type][-1]
    count = min(count, highest - lowest)
    longest_step = (highest - lowest) // max(count, 3)
    stride = min(random.choice([1, 1, 1, 1, 2, 3, 7, 1000, longest_step]), longest_step)
    span = count * stride
    start = random.choice([lowest, highest - span, 0, 0, -span // 2, random.between(-9, 9),
                           (lowest + highest - span) // 2])
    start = max(lowest, min(start, highest - span))
    first, step = (start, stride) if scope.chance(0.65) else (start + span, -stride)

    relation, bound = choose_bound(scope, first + count * step, step, count)
    is_widened = highest < 2 ** 63 and scope.chance(0.2)
    bound_text = constant(scope, "long" if is_widened else type, bound)
    is_shortened = count > 1 and scope.chance(0.15)
    if is_shortened:
        bound_text = (f"({type})({bound % 2 ** 64}ul - "
                      f"{scope.value(1)} % {count} * {step % 2 ** 64}ul)")
    distance = f"(u64){name} - {first % 2 ** 64}ul"
    return Loop(type, name, constant(scope, type, first),
                test_and_step(scope, name, relation, bound_text, step),
                f"(int)({'' if step > 0 else '-'}({distance}) / {stride}ul)", max(count, 1),
                surely_runs=count > 0, is_exact=count > 0 and not is_shortened)


def pointer_loop(scope: Scope, count: int) -> Loop:
    name, stride = scope.program.name("p"), scope.random.between(1, 3)
    start = scope.random.between(0, TABLE_SIZE - count * stride)
    first, step = (start, stride) if scope.chance(0.6) else (start + count * stride, -stride)
    relation, bound = choose_bound(scope, first + count * step, step, count)
    return Loop("const int *", name, f"table + {constant(scope, 'int', first)}",
                test_and_step(scope, name, relation, f"table + {bound}", step),
                f"(int)(({name} - table - {first}) / {step})", max(count, 1),
                surely_runs=count > 0, is_exact=count > 0)


def non_rectangular_nest(scope: Scope, room: int) -> Nest:
    """Each loop's bounds are linear in the variable of one of the loops around it."""
    random = scope.random
    type = random.choice(["int", "int", "long", "short", "unsigned", "unsigned long"])
    loops: list[Loop] = []
    values: dict[str, set[int]] = {"0": {0}}
    for _ in range(random.choice([2, 2, 3])):
        name = scope.program.name("i")
        outer = random.choice(list(values)[1:] or ["0"])
        step = random.choice([1, 1, 1, 2, 3, -1, -2])
        direction = 1 if step > 0 else -1
        slopes = random.choice([(0, 1), (1, 0), (1, 1), (0, -1), (-1, 1), (2, 1), (0, 2)])
        offset = random.between(-3, 3)
        offsets = [offset, offset + direction * random.between(0, 9)]
        if type.startswith("unsigned"):
            # The bounds come as close to zero as they can without wrapping.
            least = min((slope * at + offset for at in values[outer]
                         for slope, offset in zip(slopes, offsets)), default=0)
            offsets = [offset - least + max(0, -step) for offset in offsets]
        first, bound = (f"({type})({slope}) * {outer} + {constant(scope, type, offset)}"
                        for slope, offset in zip(slopes, offsets))
        is_inclusive = scope.chance(0.4)
        rows = [range(slopes[0] * at + offsets[0],
                      slopes[1] * at + offsets[1] + direction * is_inclusive, step)
                for at in values[outer]]
        values[name] = {value for row in rows for value in row}
        relation = ("<" if step > 0 else ">") + "=" * is_inclusive
        loops.append(Loop(type, name, first, test_and_step(scope, name, relation, bound, step),
                          f"(int)({name} - ({first})) / {step}", max([1, *map(len, rows)]),
                          any(rows) and len(loops) < 2))
    nest = Nest(tuple(loops), is_rectangular=False)
    return nest if nest.most <= room else rectangular_nest(scope, room)


@part
def random_loop(scope: Scope, room: int, is_plain: bool) -> Loop:
    count = scope.random.choice([count for count in COUNTS if count <= room])
    if is_plain:
        return plain_loop(scope, count)
    return (pointer_loop if scope.chance(0.12) else integer_loop)(scope, count)


def rectangular_nest(scope: Scope, room: int) -> Nest:
    is_plain = not scope.chance(0.5)
    loops = []
    for _ in range(scope.random.choice([1, 1, 1, 2, 2, 3])):
        loops.append(random_loop(scope, room, is_plain))
        room //= loops[-1].most
    return Nest(tuple(loops))


@part
def random_nest(scope: Scope) -> Nest:
    """Its bounds may read the scope's variables. It leaves room for the loops inside it."""
    if scope.is_plain and scope.instances == 1 and scope.chance(0.8):
        return Nest((plain_loop(scope, scope.random.choice(LONG_COUNTS)),))
    room = max(1, MOST_INSTANCES // scope.instances // scope.random.choice([16, 16, 4, 1]))
    return (non_rectangular_nest if scope.chance(0.1) else rectangular_nest)(scope, room)
