"""The clauses that must not change a result: launch shapes, schedules, and the maps."""

from collections.abc import Collection, Sequence

from scope import Scope


def size(scope: Scope, *choices: int) -> str:
    return f"{scope.random.choice(choices)}{' + zero' if scope.chance(0.4) else ''}"


def thread_count(scope: Scope) -> str:
    if scope.is_on_device:
        return size(scope, 1, 2, 3, 7, 31, 32, 33, 50, 64, 65, 100, 129, 200)
    return size(scope, 1, 2, 3)


def shape_clauses(scope: Scope, leaves: Sequence[str], is_ordered: bool = False) -> list[str]:
    chunk = size(scope, 1, 1, 2, 3, 5, 16, 33, 1000)
    clauses = []
    if "teams" in leaves:
        clauses += scope.maybe(0.6, f"num_teams({size(scope, 1, 2, 3, 5, 9, 33)})")
        clauses += scope.maybe(0.5, f"thread_limit({thread_count(scope)})")
    if "distribute" in leaves:
        in_chunks = f"dist_schedule(static, {chunk})"
        clauses += scope.maybe(0.35, "dist_schedule(static)", *[in_chunks] * 3)
    if "parallel" in leaves:
        clauses += scope.maybe(0.5, f"num_threads({thread_count(scope)})")
        clauses += scope.maybe(0.1, "if(parallel: zero)", "if(parallel: !zero)")
    if "for" in leaves:
        chunk = size(scope, 1, 2, 3, 7, 64)
        kinds = ["static", "dynamic", "guided", "monotonic: dynamic"]
        kinds += [] if is_ordered else ["nonmonotonic: guided"]
        clauses += scope.maybe(0.5, "schedule(auto)", "schedule(runtime)",
                               *(f"schedule({kind}{rest})" for kind in kinds
                                 for rest in ("", f", {chunk}")))
    if "simd" in leaves:
        clauses += scope.maybe(0.3, "simdlen(4)", "safelen(8)", "if(simd: zero)")
    if "taskloop" in leaves:
        clauses += scope.maybe(0.6, f"grainsize({chunk})", f"num_tasks({chunk})")
    return clauses


def map_clauses(scope: Scope, privatized: Collection[str] = ()) -> list[str]:
    """Maps what the scope owns to and from the device, and what it reads to it."""
    clauses = ["map(tofrom: out[0:SLOTS])"]
    for variable in scope.owned:
        is_implicit = variable.is_whole and not variable.is_scalar and scope.chance(0.3)
        if variable.name not in privatized and not is_implicit:
            kind = scope.random.choice(["", "tofrom: "])
            clauses.append(f"map({kind}{variable.list_item})")
    for variable in scope.readable:
        if not variable.is_whole or scope.chance(0.5):
            clauses.append(f"map(to: {variable.list_item})")
        else:
            clauses += scope.maybe(0.4, f"firstprivate({variable.name})")
    return clauses
