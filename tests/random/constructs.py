"""The constructs that start teams and threads or share out loops, combined and separate."""

from collections.abc import Sequence
from dataclasses import replace

from companions import add_companions
from construct import Construct
from directives import add_shape, iteration, written
from loop_data import add_loop_data, wavefront
from loops import random_nest
from scope import RUN_ONCE, Place, Scope, part, production
from sharing import share_variables
from text import Lines, braced, pragma, words
from transformations import random_transformation

TEAMS_LOOPS = ["teams distribute parallel for"] * 3 + [
    "teams distribute", "teams distribute", "teams distribute simd",
    "teams distribute parallel for simd", "teams loop"]
PARALLEL_LOOPS = ["parallel for"] * 4 + ["parallel for simd", "parallel loop"]


@part
def splits(scope: Scope, leaves: Sequence[str]) -> bool:
    """Clauses on a combined `target` would read the host's stale copies of resident data."""
    if leaves[0] != "target":
        return False
    return scope.is_resident or scope.chance(0.6 if scope.device_numbers else 0.2)


@part
def loop_mode(construct: Construct) -> str:
    assert construct.nest
    has = construct.has
    is_in_sequence = (has("for", "simd") and not has("distribute", "taskloop")
                      and construct.transformation.is_identity)
    may_wait = is_in_sequence and not construct.outer.is_unordered
    may_cross = may_wait and not has("simd") and construct.nest.is_plain
    return construct.random.favourite({
        "": 6,
        "inscan": 2 * is_in_sequence,
        "ordered": 2 * may_wait,
        "doacross": 3 * len(construct.nest.loops) * may_cross,
        "task": 1.5 * construct.takes_task_reductions,
        "concurrent": 0.8 * has("distribute", "for", "simd", "loop")})


@part
def association(construct: Construct) -> None:
    """Adds the clauses that say which loops belong to the construct, and in what order they run."""
    scope, collapsed = construct.outer, construct.transformation.collapsed
    if construct.mode == "doacross":
        construct.clauses.append(f"ordered({collapsed})")
        construct.closing += wavefront(construct)
        collapsed = scope.random.choice([1, 1, collapsed])
    elif construct.mode == "ordered" and construct.has("for"):
        construct.clauses.append("ordered")
    elif construct.mode == "concurrent":
        modifier = scope.random.choice(["", "reproducible: ", "unconstrained: "])
        construct.clauses.append(f"order({modifier}concurrent)")
    if collapsed > 1 or scope.sometimes(0.02):
        construct.clauses.append(f"collapse({collapsed})")
    if construct.leaves[0] == "taskloop" and "reduction" not in words(construct.clauses):
        construct.clauses += scope.maybe(0.2, "nogroup")
    if construct.has("loop") and len(construct.leaves) > 1:
        binding = "teams" if construct.has("teams") else "parallel"
        construct.clauses += scope.maybe(0.1, f"bind({binding})")


@part
def declares_counters_before(construct: Construct) -> bool:
    """A loop transformation would leave such counters shared."""
    nest = construct.nest
    assert nest
    if not construct.transformation.is_identity or construct.has("tile"):
        return False
    if not construct.outer.chance(0.6 if construct.mode == "doacross" else 0.2):
        return False
    construct.before += [f"{loop.type} {loop.name};" for loop in nest.loops]
    if (construct.has_surroundings and nest.surely_runs and nest.is_rectangular
            and construct.mode != "doacross" and construct.outer.chance(0.7)):
        for counter in (loop.name for loop in nest.loops if "*" not in loop.type):
            construct.clauses.append(f"lastprivate({counter})")
            construct.target_clauses.append(f"map(from: {counter})")
            construct.after.append(construct.outer.record(f"(u64){counter}"))
    return True


def loop_construct(scope: Scope, name: str, extra: Sequence[str] = ()) -> Lines:
    leaves = name.split()
    scope = replace(scope, is_plain=scope.is_plain or scope.chance(0.12))
    nest = random_nest(replace(scope, owned=()))
    transformation = random_transformation(scope, nest, 0.99 if name == "tile" else 0.15)
    construct = Construct(scope, leaves, nest, transformation, splits(scope, leaves),
                          clauses=list(extra), index=scope.program.label("index"))
    construct.listed.update(loop.name for loop in nest.loops)
    construct.mode = loop_mode(construct)
    add_shape(construct)
    share_variables(construct)
    add_loop_data(construct)
    add_companions(construct)
    association(construct)
    declares = not declares_counters_before(construct)

    outer_names = set(scope.program.variables)
    scope.program.variables.append(construct.index)
    loops = nest.around(iteration(construct), declares, transformation.innermost)
    return written(construct, outer_names, [*transformation.outermost, *loops])


@part
def replicated_code(scope: Scope) -> Lines:
    """Every team or thread computes the same values for itself, and then they share the work."""
    variables, lines = scope.declare(scope.random.choice([0, 0, 1]))
    if variables and scope.owned:
        lines.append(pragma("barrier"))
    inner = scope.reading(*variables)
    for _ in range(scope.random.choice([1, 1, 2])):
        lines += inner.statement()
    return lines


def region(scope: Scope, name: str) -> Lines:
    """A `teams` or `parallel` construct that is not combined with a loop."""
    leaves = name.split()
    is_teams = leaves[-1] == "teams"
    kept = tuple(variable for variable in scope.owned if not is_teams and scope.chance(0.6))
    others = tuple(variable for variable in scope.owned if variable not in kept)
    construct = Construct(replace(scope, owned=others), leaves, is_split=splits(scope, leaves))
    add_shape(construct)
    share_variables(construct)
    add_companions(construct)
    construct.outer = scope

    outer_names = set(scope.program.variables)
    inner = replace(construct.scope(Place.TEAMS if is_teams else Place.PARALLEL), owned=kept)
    return written(construct, outer_names, braced(construct.opening + replicated_code(inner)))


@production(5, Place.SERIAL, Place.CONCURRENT)
def parallel_loop(scope: Scope) -> Lines:
    return loop_construct(scope, scope.random.choice(PARALLEL_LOOPS))


@production(3, Place.SERIAL, Place.CONCURRENT)
def parallel(scope: Scope) -> Lines:
    return region(scope, "parallel")


@production(1.2, Place.HOST, *RUN_ONCE)
def simd(scope: Scope) -> Lines:
    return loop_construct(scope, "simd")


@production(0.3, Place.SERIAL, Place.CONCURRENT)
def thread_loop(scope: Scope) -> Lines:
    return loop_construct(scope, "loop", ["bind(thread)"])


@production(0.3, Place.HOST, Place.SERIAL)
def tile(scope: Scope) -> Lines:
    """Tiles change the order of the iterations, so these must be as independent as threads."""
    return loop_construct(scope, "tile")


@production(1, Place.TEAMS, nests=False)
def distribute(scope: Scope) -> Lines:
    name = scope.random.choice(TEAMS_LOOPS).removeprefix("teams ")
    return loop_construct(scope, name, scope.maybe(0.5 * (name == "loop"), "bind(teams)"))


@production(9, Place.HOST, nests=False)
def host_threads(scope: Scope) -> Lines:
    inner = replace(scope, place=Place.SERIAL, depth=max(scope.depth, 1))
    return (parallel if scope.chance(0.35) else parallel_loop)(inner)


@production(1.5, Place.HOST)
def host_code(scope: Scope) -> Lines:
    """All that a kernel's serial code may do, and with host threads to run its tasks."""
    inner = replace(scope, place=Place.SERIAL)
    if not scope.chance(0.5):
        return braced(inner.statements())
    return [pragma("parallel num_threads(3)"), pragma("single"),
            *braced(replace(inner, level=scope.level + 1).statements())]


@production(0.5, Place.HOST, nests=False)
def host_teams(scope: Scope) -> Lines:
    if scope.chance(0.3):
        return region(scope, "teams")
    return loop_construct(scope, scope.random.choice(TEAMS_LOOPS))
