"""Data that is made to fit one loop. It is declared before the loop and observed after it."""

from dataclasses import replace

from construct import Construct
from scope import MOST_ELEMENTS, Place, part
from sharing import add_reduction, give_role, is_cheap_to_copy, reduce
from text import Lines, pragma, promise
from updates import Update
from variables import TYPES, U64, Variable, random_length


def declare(construct: Construct, variable: Variable) -> Variable:
    around = construct.surroundings
    size = f"[{len(variable.indices)}]" if variable.indices else ""
    construct.before += [f"{variable.type.name} {variable.name}{size};", *around.assign(variable)]
    construct.after += around.observe([variable])
    if construct.is_split and variable.is_scalar:
        construct.target_clauses.append(f"map(tofrom: {variable.name})")
    return variable


def new_variable(construct: Construct, length: int) -> Variable:
    name = construct.outer.program.name("v")
    return declare(construct, Variable(name, construct.random.choice(TYPES), range(length)))


def scalar(construct: Construct) -> None:
    variable = new_variable(construct, 0)
    give_role(construct, variable)
    if construct.is_combined_target and variable.name not in construct.listed:
        construct.target_clauses.append(f"map(tofrom: {variable.name})")


def reduced_array(construct: Construct) -> None:
    length = random_length(construct.random, 5000 // construct.outer.instances)
    reduce(construct, new_variable(construct, length))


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
    has_one_block = not construct.has("distribute") or (teams.kind and not teams.chunk)
    if not has_one_block or schedule.modifier in ("nonmonotonic", "simd"):
        return f"{index} != {previous}"
    if schedule.kind == "static" and not schedule.chunk:
        return f"{previous} < 0 || {index} == {previous} + 1"
    if schedule.kind == "static" or schedule.modifier == "monotonic":
        return f"{index} > {previous}"
    return f"{index} != {previous}"


def thread_memory(construct: Construct) -> None:
    """A private variable that outlives an iteration, and so can tell how they were dealt."""
    assert construct.nest
    if (not construct.has("for") or construct.is_unordered or not construct.nest.is_exact
            or not construct.transformation.is_identity or construct.mode == "inscan"):
        return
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
    grid = declare(construct, Variable(construct.outer.program.name("grid"), U64,
                                       range(construct.nest.most)))
    clause = random.choice(["doacross", "depend"])
    cell, stride = f"{grid.name}[{construct.index}]", construct.nest.most
    waits, sums = [], []
    for loop in loops:
        stride //= loop.most
        vector = ", ".join(other.name + (" - 1" if other is loop else "") for other in loops)
        waits.append(f"{clause}(sink: {vector})")
        neighbour = f"{grid.name}[{construct.index} - {stride}]"
        sums.append(f"if ({loop.name} > 0) {cell} = mix({cell}, {neighbour});")
    source = "doacross(source:)" if clause == "doacross" else "depend(source)"
    return [pragma("ordered", waits), *sums, pragma("ordered", [source])]


KINDS = {scalar: 3, reduced_array: 2, rows: 2, bag: 0.7, thread_memory: 1.5, team_numbers: 0.5}


@part
def add_loop_data(construct: Construct) -> None:
    if not construct.has_surroundings or not construct.random.chance(0.65):
        return
    weights = {kind.__name__: weight for kind, weight in KINDS.items()}
    if construct.outer.place == Place.SIMD or construct.outer.is_unordered:
        weights["bag"] = 0
    if construct.outer.is_plain:
        weights.update(scalar=1, reduced_array=4, rows=4, bag=2)
    name = construct.random.favourite(weights)
    next(kind for kind in KINDS if kind.__name__ == name)(construct)
