"""The clauses that must not change a result: launch shapes, schedules, hints and maps."""

from collections.abc import Collection
from dataclasses import dataclass

from scope import Scope, part


@part
def size(scope: Scope, *choices: int) -> str:
    """The host may be the one to evaluate it, so it is no number that only the device has."""
    return f"{scope.random.choice(choices)}{' + zero' if scope.chance(0.4) else ''}"


def thread_count(scope: Scope) -> str:
    if not scope.is_on_device:
        return size(scope, 2, 1, 3)
    if scope.instances == 1 and scope.depth <= 1 and scope.chance(0.1):
        return size(scope, 256, 257, 1024, 1025)
    # A fallback starts that many threads of the host's, each time.
    if scope.instances > 100:
        return size(scope, 2, 1, 3, 7, 33)
    return size(scope, 2, 1, 3, 7, 31, 32, 33, 64, 65, 128, 129)


@dataclass(frozen=True)
class Schedule:
    kind: str = ""
    chunk: str = ""
    modifier: str = ""

    def clauses(self, name: str) -> list[str]:
        modifier = f"{self.modifier}: " if self.modifier else ""
        chunk = f", {self.chunk}" if self.chunk else ""
        return [f"{name}({modifier}{self.kind}{chunk})"] if self.kind else []


@part
def thread_schedule(scope: Scope, is_ordered: bool) -> Schedule:
    if not scope.chance(0.55):
        return Schedule()
    kind = scope.random.choice(["static"] * 3 + ["dynamic", "guided", "auto", "runtime"])
    has_chunk = kind not in ("auto", "runtime") and scope.chance(0.45)
    modifiers = ["", "", "", "monotonic", "simd", *([] if is_ordered else ["nonmonotonic"])]
    return Schedule(kind, size(scope, 1, 2, 3, 7, 64) if has_chunk else "",
                    scope.random.choice(modifiers))


@part
def team_schedule(scope: Scope) -> Schedule:
    if not scope.chance(0.45):
        return Schedule()
    return Schedule("static", size(scope, 1, 2, 3, 16, 33, 1000) if scope.chance(0.5) else "")


@part
def condition(scope: Scope, leaf: str) -> list[str]:
    return scope.maybe(0.1, f"if({leaf}: zero)", f"if({leaf}: !zero)")


@part
def teams_clauses(scope: Scope) -> list[str]:
    count = size(scope, 2, 1, 3, 5, 9, 33) if scope.is_on_device else size(scope, 2, 1, 3)
    clauses = scope.maybe(0.55, f"num_teams({count})", f"num_teams({count}: {count})")
    clauses += scope.maybe(0.4, f"thread_limit({thread_count(scope)})")
    return clauses + scope.maybe(0.04, "if(teams: !zero)")


@part
def parallel_clauses(scope: Scope) -> list[str]:
    clauses = scope.maybe(0.5, f"num_threads({thread_count(scope)})")
    clauses += scope.maybe(0.08, "proc_bind(close)", "proc_bind(spread)", "proc_bind(primary)")
    return clauses + condition(scope, "parallel")


@part
def simd_clauses(scope: Scope) -> list[str]:
    clauses = scope.maybe(0.15, "simdlen(4)", "simdlen(8)")
    clauses += scope.maybe(0.1, "aligned(out: 8)")
    clauses += scope.maybe(0.1, "nontemporal(out)")
    return clauses + condition(scope, "simd")


@part
def task_clauses(scope: Scope, leaf: str) -> list[str]:
    clauses = scope.maybe(0.15, "final(1)", "final(zero)")
    clauses += scope.maybe(0.15, f"priority({size(scope, 0, 3)})")
    clauses += scope.maybe(0.15, "untied")
    clauses += scope.maybe(0.15, "mergeable")
    return clauses + condition(scope, leaf)


@part
def taskloop_clauses(scope: Scope) -> list[str]:
    amount = size(scope, 1, 2, 3, 16, 1000)
    clauses = scope.maybe(0.6, f"grainsize({amount})", f"num_tasks({amount})",
                          f"grainsize(strict: {amount})", f"num_tasks(strict: {amount})")
    return clauses + task_clauses(scope, "taskloop")


@part
def device_clauses(scope: Scope) -> list[str]:
    return scope.maybe(0.08, "device(zero)", "device(device_num: 0)")


@part
def target_clauses(scope: Scope, needs_device: bool = False) -> list[str]:
    needs_device = needs_device or scope.is_resident or bool(scope.device_numbers)
    conditions = ["if(target: !zero)"] + ([] if needs_device else ["if(target: zero)"] * 3)
    clauses = scope.maybe(0.12, *conditions) + device_clauses(scope)
    return clauses + scope.maybe(0.1, "defaultmap(firstprivate: scalar)", "defaultmap(to: scalar)",
                                 "defaultmap(tofrom: aggregate)", "defaultmap(default: pointer)")


@part
def map_modifiers(scope: Scope) -> str:
    """`always` would copy the host's stale value over resident data."""
    return "".join(scope.maybe(0.12, "close, ", "close, " if scope.is_resident else "always, "))


@part
def map_clauses(scope: Scope, privatized: Collection[str] = ()) -> list[str]:
    """Maps what the scope owns to and from the device, and what it reads to it."""
    present = "".join(scope.maybe(0.4, "present, ")) if scope.is_resident else ""
    clauses = [f"map({present}tofrom: out[0:SLOTS])"]
    clauses += [number.clause for number in scope.device_numbers]
    for variable in scope.owned:
        is_implicit = variable.is_whole and not variable.is_scalar and scope.chance(0.3)
        if variable.name not in privatized and not is_implicit:
            clauses.append(f"map({map_modifiers(scope)}tofrom: {variable.list_item})")
    for variable in scope.readable:
        if variable.name in privatized:
            continue
        if variable.is_whole and not scope.is_resident and scope.chance(0.5):
            clauses += scope.maybe(0.4, f"firstprivate({variable.name})")
        else:
            clauses.append(f"map({map_modifiers(scope)}to: {variable.list_item})")
    return clauses
