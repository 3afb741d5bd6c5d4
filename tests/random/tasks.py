"""Tasks, their dependences and their reductions."""

from dataclasses import replace

from clauses import task_clauses
from companions import in_group_reduction
from construct import Construct
from constructs import loop_construct
from scope import Place, Scope, may_call_openmp, part, production
from sharing import list_in
from text import Lines, braced, counting, pragma, words
from threads import divide
from updates import Update
from variables import U64, Variable

TASKLOOPS = ["taskloop", "taskloop", "taskloop simd", "parallel masked taskloop",
             "parallel masked taskloop simd", "parallel master taskloop", "taskloop simd"]


@part
def detach(construct: Construct) -> None:
    if construct.outer.sometimes(0.1):
        event = construct.outer.program.label("event")
        construct.before.append(f"ONLY_OPENMP(omp_event_handle_t {event});")
        construct.clauses.append(f"detach({event})")
        construct.closing.append(f"ONLY_OPENMP(omp_fulfill_event({event}));")


@part
def task(scope: Scope, extra: list[str]) -> Lines:
    construct = Construct(scope, ["task"], clauses=extra + task_clauses(scope, "task"))
    construct.clauses += scope.maybe(0.1, "affinity(out[0:1])")
    for _ in range(scope.random.choice([0, 1, 2])):
        copy = Variable(scope.program.name("copy"), U64, range(scope.random.choice([0, 4])))
        construct.before += [f"u64 {copy.name}{'[4]' if copy.indices else ''};",
                             *scope.blind().assign(copy)]
        kind = scope.random.choice(["firstprivate", "private"])
        list_in(construct, f"{kind}({copy.name})", copy)
        if kind == "private":
            construct.opening += scope.assign(copy)
        scope = scope.owning(copy)
    if scope.sometimes(0.05):
        in_group_reduction(construct)
    if "mergeable" not in construct.clauses and not scope.is_on_device and may_call_openmp(scope):
        detach(construct)
    outer_names = {*scope.program.variables, "zero", "instance", "table"}
    body = construct.opening + scope.statements() + construct.closing
    body += scope.maybe(0.1, pragma("taskyield"))
    used = words(body) & {*outer_names, *scope.program.globals}
    shared = ", ".join(["out", *sorted(used - construct.listed)])
    sharing = scope.random.choice(["default(shared)", f"shared({shared})",
                                   f"default(none) shared({shared})"])
    lines = [pragma("task", [*construct.clauses, sharing]), *braced(body)]
    if construct.wrappers:
        lines = construct.wrappers + braced(lines)
    return construct.before + lines + construct.after


@part
def ordering(scope: Scope) -> tuple[Lines, list[str], list[str], Lines]:
    """What puts two tasks in order: a declaration, the clauses of each, and what tidies up."""
    token = scope.program.name("token")
    declaration = [f"char {token}[2];"]
    first, second = scope.random.choice([
        ("out", "in"), ("in", "out"), ("inout", "inout"), ("mutexinoutset", "in"),
        ("in", "inoutset"), ("inoutset", "mutexinoutset")])
    later = scope.random.choice([f"depend({second}: {token}[1])", "depend(inout: omp_all_memory)",
                                 f"depend(iterator(k = 0:2), {second}: {token}[k])"])
    if scope.is_unordered or not scope.chance(0.25):
        return declaration, [f"depend({first}: {token}[1])"], [later], []
    handle = scope.program.name("dependence")
    declaration += [f"ONLY_OPENMP(omp_depend_t {handle});",
                    pragma(f"depobj({handle}) depend(in: {token}[1])"),
                    pragma(f"depobj({handle}) update({first})")]
    ending = [pragma(f"depobj({handle}) destroy")]
    return declaration, [f"depend(depobj: {handle})"], [later], ending


@production(2.5, Place.SERIAL)
def tasks(scope: Scope) -> Lines:
    guarded = tuple(update for update in scope.updates if update.guard not in ("", "task"))
    inner = replace(scope.inside(), updates=guarded, is_in_task=True)
    if scope.chance(0.5):
        before, first, second, after = ordering(scope)
        lines = task(inner, first) + task(inner, second)
    else:
        before, after = [], []
        lines = [line for each in divide(inner, 2) for line in task(each, [])]
    if scope.chance(0.4):
        return braced([*before, pragma("taskgroup"), *braced(lines), *after])
    return braced([*before, *lines, pragma("taskwait"), *after])


@production(2, Place.SERIAL)
def taskloop(scope: Scope) -> Lines:
    return loop_construct(scope, scope.random.choice(TASKLOOPS))


@production(2.5, Place.HOST)
def host_tasks(scope: Scope) -> Lines:
    """A device runs each task at once, so only the host can show a fault in their order."""
    inner = replace(scope, place=Place.SERIAL)
    if scope.chance(0.6):
        return taskloop(inner)
    return [pragma("parallel num_threads(3)"), pragma("single"),
            *braced(tasks(replace(inner, level=scope.level + 1)))]


@production(0.6, Place.HOST, Place.SERIAL, nests=False)
def task_reduction(scope: Scope) -> Lines:
    """Every kind of construct that can take part in the reduction of a taskgroup."""
    [variable], lines = scope.blind().declare(1)
    if variable.members or len(variable.indices) > 70:
        return braced(lines + scope.observe([variable]))
    update = Update(variable, scope.random.choice(variable.type.operators))
    item = f"{update.operator}: {variable.name}"
    kinds = ["task", "taskloop", "taskloop nogroup"]
    kinds += ["target", "target nowait"] if scope.place == Place.HOST else []
    members = []
    for _ in range(scope.random.between(1, 2)):
        kind = scope.random.choice(kinds)
        clauses = [f"in_reduction({item})"]
        clauses += [] if "target" in kind else task_clauses(scope, kind.split()[0])
        target = variable.any_scalar(scope.random, "turn")
        body = update.lines(scope.random, target, "(turn + 3ul)")
        members += [pragma(kind, clauses), *braced(body, counting("turn", 7))]
    allocation = scope.maybe(0.2 * (not scope.is_on_device), f"allocate({variable.name})")
    return braced([*lines, pragma(f"taskgroup task_reduction({item})", allocation),
                   *braced(members), *scope.observe([variable])])


@production(0.3, Place.SERIAL, nests=False)
def task_copies(scope: Scope) -> Lines:
    """Each task of a taskloop counts from zero."""
    grain, count = scope.random.between(1, 5), scope.random.between(0, 12)
    clauses = [f"grainsize(strict: {grain})", "firstprivate(counter)", "reduction(+: total)"]
    return braced(["u64 counter = 0, total = 0;", pragma("taskloop", clauses),
                   f"{counting('i', count)} total += mix(i, OPENMP(counter++, i % {grain}));",
                   scope.record("total")])
