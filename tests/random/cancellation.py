"""Regions that may be cancelled. They count the steps that they take, which is all they may do:
how many happen is open, unless nothing is cancelled. Above all, they must end."""

from clauses import thread_count
from scope import Place, Scope, may_call_openmp, part, production
from text import Lines, braced, counting, pragma, promise

STEP = [pragma("atomic"), "++*steps;"]
# One thread dawdles, so that the others are already waiting when it cancels.
DAWDLE = "for (volatile int wait = 0; wait < {}; wait++) {{}}"


@part
def shared_work(scope: Scope) -> tuple[Lines, int]:
    """A construct that ends in a barrier, here or in a function, and its number of steps."""
    lines, steps = scope.random.choice([
        ([pragma("for"), *braced(STEP, counting("turn", 6))], 6),
        ([pragma("single"), *braced(STEP)], 1),
        ([pragma("sections"), *braced(braced(STEP))], 1),
        ([pragma("barrier")], 0)])
    if not scope.chance(0.5):
        return lines, steps
    name = scope.program.label("work")
    scope.program.functions += braced(lines, f"static void {name}(int *steps)")
    return [f"{name}(steps);"], steps


def cancelled_region(scope: Scope, kind: str, cancel: Lines) -> tuple[Lines, int]:
    point = scope.maybe(0.5, pragma(f"cancellation point {kind}"))
    if kind == "for":
        body = braced(cancel, "if (turn == 2)") + point + STEP
        return [pragma("for"), *braced(body, counting("turn", 9))], 9
    if kind == "sections":
        body = [*braced(cancel + STEP), pragma("section"), *braced(point + STEP)]
        return [pragma("sections"), *braced(body)], 2
    if kind == "taskgroup":
        body = [pragma("task"), *braced(cancel + STEP), pragma("task"), *braced(point + STEP)]
        return [pragma("single"), pragma("taskgroup"), *braced(body)], 2
    return braced(cancel, "if (OPENMP(omp_get_thread_num(), 0) == 0)") + point, 0


@production(0.5, Place.HOST, Place.SERIAL, nests=False,
            when=lambda scope: may_call_openmp(scope) and scope.instances <= 4)
def cancellation(scope: Scope) -> Lines:
    kind = scope.random.choice(["parallel", "parallel", "for", "sections", "taskgroup"])
    condition = scope.random.choice(["", "", " if(!zero)", " if(cancel: zero)"])
    cancel = [DAWDLE.format(100 if scope.is_on_device else 2000000),
              pragma(f"cancel {kind}{condition}")]
    body, total = cancelled_region(scope, kind, cancel)
    for _ in range(scope.random.between(1, 3)):
        lines, steps = shared_work(scope)
        body, total = body + lines, total + steps
    may_cancel = "0" if "cancel:" in condition else "omp_get_cancellation()"
    return braced(["int taken = 0, *steps = &taken;",
                   pragma(f"parallel num_threads({thread_count(scope)})"), *braced(body),
                   promise(f"{may_cancel} ? taken <= {total} : taken == {total}")])
