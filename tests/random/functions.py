"""Statements that move code into a function: calls, and POSIX threads."""

from dataclasses import replace

from scope import RUN_ONCE, Place, Scope, production
from serial import pointees, pointer_to
from text import Lines, braced, counting, pragma
from variables import U64, Variable

SIMD_HINTS = ["uniform(out)", "aligned(out: 8)", "simdlen(4)", "linear(zero: 0)"]


def in_function(scope: Scope) -> tuple[str, list[str], list[str]]:
    """Writes a function for the scope's next statements: its name, parameters and arguments."""
    name, given = scope.program.label("helper"), scope.program.name("given")
    inner = replace(scope.inside().blind(), instance="instance", readable=(Variable(given, U64),),
                    device_numbers=(), allocators=())
    parameters = ["u64 *out", "int zero", "int instance", f"u64 {given}"]
    # In a parallel region another thread may already be writing what the team owns.
    source = replace(scope, owned=()) if scope.place == Place.PARALLEL else scope
    arguments = ["out", "zero", scope.instance, source.value(1)]
    if pointees(source):
        pointer, address = pointer_to(scope, scope.random.choice(pointees(source)))
        inner = inner.owning(pointer)
        parameters.append(f"{pointer.type.name} *{pointer.name}")
        arguments.append(address)
    body = inner.statement() if scope.place == Place.PARALLEL else inner.statements()
    prefix = scope.random.choice(["static ", "static __attribute__((noinline)) ", ""])
    if scope.place == Place.SIMD:
        hints = [hint for hint in SIMD_HINTS if scope.chance(0.5)]
        hints += scope.maybe(0.7, "inbranch", "notinbranch")
        scope.program.functions.append(pragma("declare simd", hints))
    scope.program.functions += braced(body, f"{prefix}void {name}({', '.join(parameters)})")
    return name, parameters, arguments


@production(1.5, *RUN_ONCE, Place.PARALLEL)
def call(scope: Scope) -> Lines:
    """The constructs in the function are orphaned."""
    name, _, arguments = in_function(scope)
    if not scope.chance(0.15):
        return [f"{name}({', '.join(arguments)});"]
    return braced([f"__typeof__({name}) *volatile callee = {name};",
                   f"callee({', '.join(arguments)});"])


@production(0.3, Place.SERIAL, when=lambda scope: scope.instances <= 40)
def recursion(scope: Scope) -> Lines:
    """Constructs in a recursive function cannot be inlined into their kernel."""
    name = scope.program.label("descend")
    inner = replace(scope.inside().blind(), instance="instance", device_numbers=(), allocators=())
    rounds = scope.program.name("rounds")
    body = [f"if ({rounds} > 0) {name}(out, zero, instance, {rounds} - 1);",
            *inner.repeated(3, rounds).statements()]
    scope.program.functions += braced(
        body, f"static void {name}(u64 *out, int zero, int instance, int {rounds})")
    return [f"{name}(out, zero, {scope.instance}, 2 + zero);"]


@production(1, Place.HOST)
def posix_threads(scope: Scope) -> Lines:
    """Threads that OpenMP did not start run the same code, each when the one before has ended."""
    turn, count = scope.program.name("turn"), scope.random.choice([2, 1, 3])
    name, parameters, arguments = in_function(scope.repeated(count, turn))
    members = ", ".join(f"job->{parameter.split()[-1].lstrip('*')}" for parameter in parameters)
    scope.program.functions += [
        f"struct {name}_job {{ {'; '.join(parameters)}; }};",
        *braced([f"struct {name}_job *job = argument;", f"{name}({members});", "return 0;"],
                f"static void *{name}_thread(void *argument)")]
    return braced([f"struct {name}_job job = {{{', '.join(arguments)}}};", "pthread_t thread;",
                   f"pthread_create(&thread, 0, {name}_thread, &job);", "pthread_join(thread, 0);"],
                  counting(turn, count))
