"""Data that is made to fit one loop. It is declared before the loop and observed after it."""

from dataclasses import replace

from clauses import Schedule
from construct import Construct
from scope import MOST_ELEMENTS, part
from sharing import add_reduction, give_role, is_cheap_to_copy, reduce
from text import Lines, braced, counting, pragma, promise
from updates import Update
from variables import COMMON_TYPES, U64, Variable, random_length, random_type


def declare(construct: Construct, variable: Variable) -> Variable:
    around = construct.surroundings
    size = f"[{len(variable.indices)}]" if variable.indices else ""
    construct.before += [f"{variable.type.name} {variable.name}{size};", *around.assign(variable)]
    construct.after += around.observe([variable])
    return variable


def new_variable(construct: Construct, length: int) -> Variable:
    name = construct.outer.program.name("v")
    type = random_type(construct.random, 0.8 if construct.outer.is_plain else 0.3)
    return declare(construct, Variable(name, type, range(length)))


def mapped_scalar(construct: Construct) -> Variable:
    variable = new_variable(construct, 0)
    construct.target_clauses.append(f"map(tofrom: {variable.name})")
    return variable


def scalar(construct: Construct) -> None:
    variable = new_variable(construct, 0)
    give_role(construct, variable)
    # On a combined construct, a data-sharing clause implies the map that it needs.
    if construct.is_split or variable.name not in construct.listed:
        construct.target_clauses.append(f"map(tofrom: {variable.name})")


def reduced_array(construct: Construct) -> None:
    assert construct.nest
    length = random_length(construct.random, 5000 // construct.outer.instances)
    reduce(construct, new_variable(construct, length))
    if not construct.key and construct.random.chance(0.6):
        keys, count = construct.outer.program.name("keys"), construct.nest.most
        construct.before += [f"int {keys}[{count}];",
                             f"{counting('each', count)} {keys}[each] = bucket(each);"]
        construct.key = f"{keys}[{construct.index}]"


def rows(construct: Construct) -> None:
    """Each iteration owns some adjacent elements, and may reach them through two pointers."""
    assert construct.nest
    random, program = construct.random, construct.outer.program
    width = random.choice([1, 2, 2, 2, 3, 4])
    if width * construct.nest.most * construct.outer.instances > MOST_ELEMENTS // 2:
        return
    array = new_variable(construct, width * construct.nest.most)
    names = [array.name]
    if random.chance(0.7):
        names.append(program.name("alias"))
        construct.before.append(f"{array.type.name} *{names[1]} = {array.name} + zero;")

    def cell(name: str, column: int) -> Variable:
        return replace(array, name=name).element(f"{width} * {construct.index} + {column}")

    for column in range(width):
        first, second = (cell(names[-1], random.below(width)).path for _ in range(2))
        result = f"(int)({first} + {second} + 1) & 63"
        construct.opening.append(f"{cell(names[0], column).path} = {result};")
    construct.owned += [cell(name, random.below(width)) for name in names]


def many_sums(construct: Construct) -> None:
    """On both sides of the 16 reduced variables whose combining is inlined."""
    if not construct.takes_reductions or construct.mode == "inscan":
        return
    names = [construct.outer.program.name("s") for _ in range(construct.random.choice([16, 17]))]
    construct.before.append(f"u64 {' = 1, '.join(names)} = 1;")
    construct.clauses.append(f"reduction(+: {', '.join(names)})")
    construct.listed.update(names)
    if construct.is_split:
        construct.target_clauses.append(f"map({', '.join(names)})")
    construct.opening += [f"{name} += {factor};" for factor, name in enumerate(names, 1)]
    construct.after.append(construct.outer.record(f"({' ^ '.join(names)})"))


def inner_sum(construct: Construct) -> None:
    """Each iteration has a loop of its own, as in a product of a matrix and a vector."""
    assert construct.nest
    random, program = construct.random, construct.outer.program
    if construct.nest.most * construct.outer.instances > MOST_ELEMENTS // 2:
        return
    type = random.choice([each for each in COMMON_TYPES if each.is_floating])
    inputs = declare(construct, Variable(program.name("v"), type, range(construct.nest.most + 9)))
    results = declare(construct, Variable(program.name("v"), type, range(construct.nest.most)))
    length = construct.outer.known(random.choice([9, 2]))
    construct.opening += braced([
        f"{type.name} sum = 0;",
        f"{counting('k', length)} sum += {inputs.name}[{construct.index} + k];",
        f"{results.name}[{construct.index}] = sum;"])


def bag(construct: Construct) -> None:
    """A declared reduction whose copies own memory."""
    if not construct.takes_reductions or construct.mode == "inscan":
        return
    if construct.outer.instances > 40:
        return
    program = construct.outer.program
    bins = declare(construct, Variable(program.name("bins"), U64, range(16)))
    name = program.name("bag")
    construct.before.append(f"struct bag {name} = {{{bins.name}}};")
    construct.target_clauses.append(f"map(tofrom: {name}, {name}.bins[0:16])")
    contents = Variable(name, U64, range(16), selector=".bins", is_whole=False)
    whole = Variable(name, U64, members=(contents,))
    if is_cheap_to_copy(construct, contents):
        construct.updates.append(Update(whole, "add_bags"))
        add_reduction(construct, construct.updates[-1])


def order_of_iterations(construct: Construct, previous: str) -> str:
    """What the schedules guarantee about the iteration that a thread ran before this one."""
    schedule, teams, index = construct.schedule, construct.team_schedule, construct.index
    if schedule.modifier in ("nonmonotonic", "simd"):
        return f"{index} != {previous}"
    if schedule.kind != "static":
        is_monotonic = schedule.modifier == "monotonic" and not construct.has("distribute")
        return f"{index} {'>' if is_monotonic else '!='} {previous}"
    # A thread's iterations are consecutive, except where a chunk starts.
    excuses = [f"{previous} < 0", f"{index} == {previous} + 1"]
    if teams.chunk:
        excuses.append(f"{index} / ({teams.chunk}) != {previous} / ({teams.chunk})")
    if schedule.chunk:
        is_counted_from_zero = not construct.has("distribute")
        excuses.append(f"{index} % ({schedule.chunk}) == 0" if is_counted_from_zero
                       else f"{index} > {previous}")
    return " || ".join(excuses)


def thread_memory(construct: Construct) -> None:
    """A private variable that outlives an iteration, and so can tell how they were dealt."""
    assert construct.nest
    if (not construct.has("for") or construct.is_unordered or not construct.nest.is_exact
            or not construct.transformation.is_identity or construct.mode == "inscan"):
        return
    # With no schedule, little is promised.
    if not construct.schedule.kind:
        construct.schedule = Schedule("static")
        construct.clauses += construct.schedule.clauses("schedule")
    if construct.has("distribute") and not construct.team_schedule.kind:
        construct.team_schedule = Schedule("static")
        construct.clauses += construct.team_schedule.clauses("dist_schedule")
    previous = construct.outer.program.name("previous")
    construct.before.append(f"int {previous} = -1;")
    construct.clauses.append(f"firstprivate({previous})")
    construct.listed.add(previous)
    construct.opening += [promise(order_of_iterations(construct, previous)),
                          f"{previous} = {construct.index};"]


def team_numbers(construct: Construct) -> None:
    """Which team runs an iteration is ompc's choice, but the same in all of its builds."""
    if not construct.has("target") or not construct.team_schedule.kind or construct.is_unordered:
        return
    if any(clause.startswith("num_teams") for clause in construct.clauses):
        construct.opening.append(f"DEPENDS_ON_SCHEDULE(mix({construct.index}, 1) * "
                                 "omp_get_team_num());")


def wavefront(construct: Construct) -> Lines:
    """The end of a doacross loop's body, where each cell waits for its neighbours before it."""
    assert construct.nest
    loops, random = construct.nest.loops, construct.random
    outer, count = construct.outer, construct.nest.most
    first = f"{outer.program.reserve(count * outer.instances)} + {outer.instance} * {count}"
    clause = random.choice(["doacross", "depend"])
    cell, stride = f"out[{first} + {construct.index}]", count
    waits, sums = [], []
    for loop in loops:
        stride //= loop.most
        vector = ", ".join(other.name + (" - 1" if other is loop else "") for other in loops)
        waits.append(f"{clause}(sink: {vector})")
        neighbour = f"out[{first} + {construct.index} - {stride}]"
        sums.append(f"if ({loop.name} > 0) {cell} = mix({cell} + 1, {neighbour});")
    source = "doacross(source:)" if clause == "doacross" else "depend(source)"
    return [pragma("ordered", waits), *sums, pragma("ordered", [source])]


KINDS = {kind.__name__: kind for kind in (scalar, reduced_array, rows, many_sums, inner_sum, bag,
                                          thread_memory, team_numbers)}


@part
def add_one(construct: Construct) -> None:
    outer = construct.outer
    # Plain loops get the data that is hard on a vectoriser.
    emphasis = 4 if outer.is_plain else 1
    kind = construct.random.favourite({
        "scalar": 3 if outer.is_plain else 6,
        "reduced_array": 2 * emphasis,
        "rows": 1.2 * emphasis,
        "many_sums": 0.15,
        "inner_sum": 0.4 * emphasis,
        "bag": 0.5 * emphasis * (not outer.is_unordered),
        "thread_memory": construct.has("for") * (12 if construct.schedule.kind == "static" else 2),
        "team_numbers": bool(construct.team_schedule.kind)})
    KINDS[kind](construct)


@part
def add_loop_data(construct: Construct) -> None:
    if not construct.has_surroundings:
        return
    if construct.mode in ("inscan", "task"):
        reduce(construct, mapped_scalar(construct))
    if construct.mode == "ordered" and not construct.ordered:
        construct.ordered.append(mapped_scalar(construct))
    for number in range(3):
        is_needed = number == 0 and construct.outer.is_plain
        if is_needed or construct.outer.sometimes(0.15 if construct.outer.is_plain else 0.4):
            add_one(construct)
