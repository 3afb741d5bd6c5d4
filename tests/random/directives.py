"""Writes the directive of a construct, and the body of its loops."""

from collections.abc import Callable
from dataclasses import replace

import clauses
from construct import Construct
from scope import Place, Scope, part
from text import Lines, braced, counting, pragma, words
from variables import Variable


@part
def add_shape(construct: Construct) -> None:
    """Chooses the clauses that say who runs what."""
    scope, has = construct.outer, construct.has
    if scope.is_plain and not scope.chance(0.4):
        return
    if has("teams"):
        construct.clauses += clauses.teams_clauses(scope)
    if has("distribute"):
        construct.team_schedule = clauses.team_schedule(scope)
        construct.clauses += construct.team_schedule.clauses("dist_schedule")
    if has("parallel"):
        construct.clauses += clauses.parallel_clauses(scope)
    if has("for") and construct.mode != "inscan":
        is_ordered = construct.mode in ("ordered", "doacross")
        construct.schedule = clauses.thread_schedule(scope, is_ordered)
        construct.clauses += construct.schedule.clauses("schedule")
    if has("simd"):
        construct.clauses += clauses.simd_clauses(scope)
        if construct.mode != "concurrent":
            construct.clauses += scope.maybe(0.15, "safelen(8)", "safelen(64)")
    if has("taskloop"):
        construct.clauses += clauses.taskloop_clauses(scope)
    if has("masked"):
        construct.clauses += scope.maybe(0.3, "filter(zero)")


@part
def default_clauses(construct: Construct, outer_names: set[str], body: Lines) -> list[str]:
    if not construct.has("teams", "parallel", "taskloop"):
        return []
    scope = construct.outer
    if not scope.sometimes(0.6 if construct.mode == "doacross" else 0.12):
        # In a task, variables are firstprivate unless a clause says otherwise.
        needs_default = construct.has("taskloop")
        return ["default(shared)"] if needs_default else scope.maybe(0.05, "default(shared)")
    candidates = {*outer_names, *scope.program.globals, "zero", "table", "instance"}
    used = words(body + construct.clauses) & candidates
    kind = scope.random.choice(["none", "none", "none", "private", "firstprivate"])
    shared = used - construct.listed - ({"zero"} if kind == "firstprivate" else set())
    return [f"default({kind})", f"shared({', '.join(['out', *sorted(shared)])})"]


@part
def selected(scope: Scope, name: str, own_clauses: list[str]) -> str:
    """The directive, perhaps as what a metadirective comes to."""
    if not scope.chance(0.04):
        return pragma(name, own_clauses)
    directive = " ".join([name, *own_clauses])
    return pragma("metadirective", [scope.random.choice([
        f"when(user = {{condition(1)}}: {directive})",
        f"when(user = {{condition(!zero)}}: {directive}) otherwise({directive})",
        f"when(device = {{kind(any)}}: {directive}) otherwise(nothing)",
        f"when(device = {{arch(riscv64)}}: nothing) otherwise({directive})",
        f"when(implementation = {{vendor(cray)}}: nothing) default({directive})"])])


@part
def deferral(scope: Scope) -> tuple[list[str], Lines]:
    """The clauses that make a device construct a task of its own, and what waits for it."""
    dependence = scope.maybe(0.12, "depend(inout: out[0])", "depend(out: out[0:1])")
    if not scope.sometimes(0.08):
        return dependence, []
    wait = scope.random.choice(["taskwait"] + ["taskwait depend(in: out[0])"] * len(dependence))
    return ["nowait", *dependence], [pragma(wait)]


def written(construct: Construct, outer_names: set[str], body: Lines) -> Lines:
    """All of the construct. `outer_names` are the variables that were declared before it."""
    scope, leaves = construct.outer, construct.leaves
    own = construct.clauses + default_clauses(construct, outer_names, body)
    directives, wait = [], []
    if construct.has("target"):
        deferring, wait = deferral(scope)
        target = clauses.map_clauses(scope, () if construct.is_split else construct.privatized)
        if not construct.is_split and "shared" in words(own):
            target = [clause for clause in target if not clause.startswith("firstprivate")]
        if not construct.has("teams"):
            target += scope.maybe(0.1, f"thread_limit({clauses.thread_count(scope)})")
        target += construct.target_clauses + deferring
        target += clauses.target_clauses(scope, construct.needs_device)
        if construct.is_split:
            directives, leaves = [pragma("target", target)], leaves[1:]
        else:
            own += target
    if construct.is_split:
        directives.append(pragma(" ".join(leaves), own))
    elif leaves != ["tile"]:
        directives.append(selected(scope, " ".join(leaves), own))
    lines = [*directives, *body, *wait]
    if "nogroup" in own:
        lines = [pragma("taskgroup"), *braced(lines)]
    if construct.wrappers:
        lines = construct.wrappers + braced(lines)
    lines = construct.before + lines + construct.after
    return braced(lines) if construct.before else lines


@part
def run_once(scope: Scope, lines: Lines, number: Callable[[int], str] = str) -> Lines:
    """Puts the lines into some construct that runs them once, and shares all variables with them.
    `number` writes the integers in its clauses."""
    if scope.place != Place.SERIAL or not scope.chance(0.7):
        return lines
    counter = scope.program.label("turn")
    in_one_iteration = [counting(counter, 5), *braced(lines, f"if ({counter} == 3)")]
    heads, body = scope.random.choice([
        ([f"parallel num_threads({number(2)})", "single"], braced(lines)),
        ([f"parallel masked if({number(1)})"], braced(lines)),
        ([f"parallel sections num_threads({number(2)})"], braced(braced(lines))),
        ([f"parallel for num_threads({number(3)})"], in_one_iteration),
        (["taskgroup", f"task default(shared) priority({number(1)})"], braced(lines)),
        ([f"taskloop default(shared) num_tasks({number(2)})"], in_one_iteration),
        (["critical(once)"], braced(lines))])
    return [*map(pragma, heads), *body]


@part
def assign_sometimes(scope: Scope, construct: Construct, variable: Variable) -> Lines:
    assert construct.nest
    last = scope.random.below(construct.nest.most)
    when = scope.random.choice([f"{construct.index} == {last}", f"{construct.index} <= {last}",
                                f"{construct.index} % 5 == {last % 5}"])
    assignment = [f"{variable.name} = {variable.type.narrow(scope.value(1))};"]
    if construct.permits("atomic") and scope.chance(0.15):
        assignment.insert(0, pragma("atomic write"))
    return run_once(scope, braced(assignment, f"if ({when})"))


def in_order(scope: Scope, construct: Construct) -> Lines:
    target = scope.random.choice(construct.ordered).any_scalar(scope.random, scope.value(0))
    value = f"mix({target.read()}, {scope.owning(*construct.ordered).value(1)})"
    if construct.has("simd"):
        kind = ["threads", "simd"] if construct.has("for") else ["simd"]
    else:
        kind = scope.maybe(0.3, "threads")
    return [pragma("ordered", kind), f"{target.path} = {target.type.narrow(value)};"]


def with_scan(construct: Construct, scope: Scope, numbering: str, uses: Lines) -> Lines:
    """Only the reduced variables may carry a value from one phase to the other."""
    source = replace(scope.blind(), readable=construct.outer.readable)
    inputs = [line for update in construct.scanned
              for line in update.lines(scope.random, update.variable, source.value(1))]
    names = ", ".join(update.variable.name for update in construct.scanned)
    inputs, uses = braced([numbering, *inputs]), braced([numbering, *uses])
    if scope.chance(0.5):
        return [*uses, pragma(f"scan exclusive({names})"), *inputs]
    return [*inputs, pragma(f"scan inclusive({names})"), *uses]


@part
def iteration(construct: Construct) -> Lines:
    """The body of the construct's loops."""
    assert construct.nest
    place = Place.SERIAL
    if construct.has("simd") or construct.outer.place == Place.SIMD:
        place = Place.SIMD
    elif construct.is_unordered:
        place = Place.CONCURRENT
    scope = construct.scope(place).repeated(construct.nest.most, construct.index)
    scanned = [update.variable for update in construct.scanned]
    lines = construct.opening + scope.observe(scanned)
    lines += [line for variable in construct.fresh for line in scope.assign(variable)]
    scope = scope.owning(*construct.fresh).reading(*scanned)
    for variable in construct.conditional:
        lines += assign_sometimes(scope, construct, variable)

    if scope.is_plain:
        lines += [line for update in scope.updates for line in scope.apply(update)]
        lines += scope.maybe(0.2 if lines else 0.9, scope.record(scope.value()))
    else:
        if not construct.closing and not scanned and scope.chance(0.1):
            lines.append(f"if ({scope.value(1)} % 4 == 0) continue;")
        lines += scope.statements()
    if construct.ordered:
        lines += in_order(scope, construct)
    lines += construct.closing

    numbering = f"const int {construct.index} = {construct.nest.index};"
    return with_scan(construct, scope, numbering, lines) if scanned else [numbering, *lines]
