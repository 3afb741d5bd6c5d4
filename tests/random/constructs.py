"""The OpenMP constructs, combined and separate, at the places where each may stand."""

from collections.abc import Sequence
from dataclasses import replace

from clauses import map_clauses, shape_clauses
from loops import random_nest
from scope import RUN_ONCE, Lines, Place, Scope, braced, pragma, production
from sharing import Sharing
from variables import Variable

TEAMS_LOOPS = ["teams distribute parallel for"] * 3 + [
    "teams distribute", "teams distribute", "teams distribute simd",
    "teams distribute parallel for simd", "teams loop"]
PARALLEL_LOOPS = ["parallel for"] * 3 + ["parallel for simd", "parallel loop"]


def directive(scope: Scope, sharing: Sharing, extra: Sequence[str] = ()) -> str:
    leaves = sharing.leaves
    clauses = [*sharing.clauses, *shape_clauses(scope, leaves, bool(sharing.ordered)), *extra]
    if "target" in leaves:
        clauses += map_clauses(scope, sharing.privatized)
        clauses += scope.maybe(0.06, "if(target: zero)", "if(target: !zero)")
    scope.random.shuffle(clauses)
    return pragma(" ".join(leaves), clauses)


def loop_construct(scope: Scope, name: str, extra: Sequence[str] = ()) -> Lines:
    leaves = name.split()
    nest = random_nest(replace(scope, owned=()))
    sharing = Sharing(scope, leaves, nest)
    clauses = [*extra, *([f"collapse({len(nest.loops)})"] if nest.loops[1:] else [])]
    before, after = [], sharing.restore()
    if scope.chance(0.2):
        before = [f"{loop.type} {loop.name};" for loop in nest.loops]
        if scope.place in (Place.HOST, *RUN_ONCE) and nest.surely_runs and nest.is_rectangular:
            counters = [loop.name for loop in nest.loops if "*" not in loop.type]
            clauses += [f"lastprivate({counter})" for counter in counters]
            after += [scope.record(f"(u64){counter}") for counter in counters]
    place = {"simd": Place.SIMD, "loop": Place.CONCURRENT}.get(leaves[-1], Place.SERIAL)
    return [*before, directive(scope, sharing, clauses),
            *nest.around(sharing.iteration(place), declares=not before), *after]


def replicated_code(scope: Scope) -> Lines:
    """Every team or thread computes the same values for itself, and then they share the work."""
    variables, lines = scope.declare(scope.random.choice([0, 0, 1, 2]))
    if variables and scope.owned:
        lines.append(pragma("barrier"))
    inner = replace(scope, readable=scope.readable + variables)
    return lines + [line for _ in range(scope.random.randint(1, 2)) for line in inner.statement()]


def region(scope: Scope, name: str) -> Lines:
    """A `teams` or `parallel` construct that is not combined with a loop."""
    leaves = name.split()
    is_teams = leaves[-1] == "teams"
    kept = tuple(variable for variable in scope.owned if not is_teams and scope.chance(0.6))
    sharing = Sharing(replace(scope, owned=tuple(v for v in scope.owned if v not in kept)), leaves)
    inner = replace(sharing.scope(Place.TEAMS if is_teams else Place.PARALLEL), owned=kept)
    return [directive(scope, sharing), *braced(replicated_code(inner))]


def with_barrier(scope: Scope) -> tuple[Lines, Lines]:
    """The clause and the statement that end a worksharing construct in one way or the other."""
    return (["nowait"], [pragma("barrier")]) if scope.chance(0.25) else ([], [])


def divide(scope: Scope, count: int) -> list[Scope]:
    """Scopes that may run at the same time, since no two own the same variable."""
    owners = {variable: scope.random.randrange(count) for variable in scope.owned}
    return [replace(scope, owned=tuple(v for v in scope.owned if owners[v] == part))
            for part in range(count)]


@production(8, Place.SERIAL, Place.CONCURRENT)
def parallel(scope: Scope) -> Lines:
    if scope.chance(0.45):
        return region(scope, "parallel")
    return loop_construct(scope, scope.random.choice(PARALLEL_LOOPS))


@production(1.5, *RUN_ONCE)
def simd(scope: Scope) -> Lines:
    return loop_construct(scope, "simd")


@production(1, Place.TEAMS, nests=False)
def distribute(scope: Scope) -> Lines:
    return loop_construct(scope, scope.random.choice(TEAMS_LOOPS).removeprefix("teams "))


@production(6, Place.PARALLEL, nests=False)
def shared_loop(scope: Scope) -> Lines:
    name = scope.random.choice(["for", "for", "for", "for simd", "loop"])
    if name == "loop":
        return loop_construct(scope, name, ["bind(parallel)"])
    clauses, barrier = with_barrier(scope)
    return loop_construct(scope, name, clauses) + barrier


@production(3, Place.PARALLEL, nests=False)
def one_thread(scope: Scope) -> Lines:
    body = braced(scope.inside(Place.SERIAL).statements())
    if scope.chance(0.4):
        name = scope.random.choice(["masked", "master", "masked filter(zero)"])
        return [pragma(name), *body, pragma("barrier")]
    clauses, barrier = with_barrier(scope)
    return [pragma("single", clauses), *body, *barrier]


@production(0.7, Place.PARALLEL)
def broadcast(scope: Scope) -> Lines:
    [variable], lines = replace(scope, owned=()).declare(1)
    inner = replace(scope.inside(), readable=(*scope.readable, variable))
    return braced([*lines, pragma(f"single copyprivate({variable.name})"),
                   *braced(scope.assign(variable)), *inner.statement()])


@production(1.5, Place.PARALLEL)
def sections(scope: Scope) -> Lines:
    shared, private = divide(scope, 2)
    sharing = Sharing(shared, ["sections"])
    inner = replace(sharing.scope(Place.SERIAL), owned=private.owned)
    clauses, barrier = with_barrier(scope)
    body = [line for part in divide(inner, scope.random.randint(1, 3))
            for line in [pragma("section"), *braced(part.statements())]]
    return [directive(scope, sharing, clauses), *braced(body), *barrier]


@production(0.7, Place.SERIAL)
def tasks(scope: Scope) -> Lines:
    guarded = tuple(update for update in scope.updates if update.guard)
    inner = replace(scope.inside(), updates=guarded)
    # Dependences put tasks that own the same variables in order.
    is_chain = scope.chance(0.4)
    lines = []
    for part in [inner, inner] if is_chain else divide(inner, 2):
        written = [*part.owned, *(update.variable for update in guarded)]
        clauses = [f"shared({name})" for name in sorted({variable.name for variable in written})]
        clauses += ["depend(inout: out[0])"] * is_chain + scope.maybe(0.2, "if(zero)", "final(1)")
        lines += [pragma("task", clauses), *braced(part.statements())]
    if scope.chance(0.4):
        return [pragma("taskgroup"), *braced(lines)]
    return [*lines, pragma("taskwait")]


@production(0.5, Place.SERIAL)
def taskloop(scope: Scope) -> Lines:
    return loop_construct(scope, scope.random.choice(["taskloop", "taskloop simd"]))


def mapped_parts(scope: Scope, variable: Variable) -> list[Variable]:
    if variable.members and scope.chance(0.5):
        return scope.random.sample(variable.members, 2)
    return [variable.section(scope.random) if variable.indices and scope.chance(0.4) else variable]


@production(8, Place.HOST, nests=False)
def target(scope: Scope) -> Lines:
    written = [variable for variable in scope.owned if scope.chance(0.75)]
    read = [variable for variable in scope.owned if variable not in written]
    scope = replace(scope, is_on_device=True, readable=(*scope.readable, *read),
                    owned=tuple(part for each in written for part in mapped_parts(scope, each)))
    form = scope.random.choice(["loop", "loop", "loop", "region", "region", "serial", "teams"])
    if form == "loop":
        loops = TEAMS_LOOPS * 2 + PARALLEL_LOOPS + ["simd"]
        return loop_construct(scope, "target " + scope.random.choice(loops))
    if form == "region":
        return region(scope, "target " + scope.random.choice(["teams", "teams", "parallel"]))
    inner = replace(scope, place=Place.SERIAL)
    body = braced(inner.statements() if form == "serial" else region(inner, "teams"))
    if scope.chance(0.15):
        return [pragma("target nowait", map_clauses(scope)), *body, pragma("taskwait")]
    return [pragma("target", map_clauses(scope)), *body]


@production(1.5, Place.HOST)
def resident_data(scope: Scope) -> Lines:
    """Kernels leave their results on the device. The host does not touch the data meanwhile."""
    items = ", ".join(["out[0:SLOTS]", *(variable.list_item for variable in scope.owned)])
    inner = replace(scope, place=Place.SERIAL, is_on_device=True, depth=scope.depth - 1)
    kernels = [line for _ in range(2)
               for line in [pragma("target", map_clauses(scope)), *braced(inner.statements())]]
    if scope.chance(0.5):
        return [pragma(f"target data map({items})"), *braced(kernels)]
    ending = scope.random.choice([
        [pragma(f"target exit data map(from: {items})")],
        [pragma(f"target update from({items})"), pragma(f"target exit data map(delete: {items})")]])
    return [pragma(f"target enter data map(to: {items})"), *kernels, *ending]


@production(1, Place.HOST, nests=False)
def host_threads(scope: Scope) -> Lines:
    return parallel(replace(scope, place=Place.SERIAL))
