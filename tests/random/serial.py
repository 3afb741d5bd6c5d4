"""Statements of plain C, which stand between and around the constructs."""

from dataclasses import replace

from loops import MOST_INSTANCES
from scope import RUN_ONCE, Lines, Place, Scope, braced, production
from variables import WRAPPING_TYPES, Variable, record_named


@production(4, *RUN_ONCE, nests=False)
def assignment(scope: Scope) -> Lines:
    if not scope.owned:
        return [scope.record(scope.value())]
    target = scope.random.choice(scope.owned).any_scalar(scope.random, scope.value(0))
    return [f"{target.path} = {target.type.narrow(scope.value())};"]


@production(1, *RUN_ONCE)
def branch(scope: Scope) -> Lines:
    inner = scope.inside()
    lines = braced(inner.statements(), f"if ({scope.value(1)} % 3)")
    return lines + (braced(inner.statement(), "else") if scope.chance(0.4) else [])


@production(1, *RUN_ONCE, Place.PARALLEL)
def repetition(scope: Scope) -> Lines:
    name = scope.program.name("round")
    count = 3 if scope.instances * 3 <= MOST_INSTANCES else 1
    inner = scope.inside().repeated(count, name)
    return braced(inner.statement() + inner.statement(),
                  f"for (int {name} = 0; {name} < {count} + zero; {name}++)")


@production(1, *RUN_ONCE)
def struct_copy(scope: Scope) -> Lines:
    records = [variable for variable in scope.owned + scope.readable if variable.members]
    if not records:
        return scope.statement()
    original, copy = scope.random.choice(records), record_named(scope.program.name("copy"))
    inner = replace(scope.inside(), owned=(*scope.owned, copy))
    is_owned = original in scope.owned
    ending = [f"{original.name} = {copy.name};"] if is_owned else scope.observe([copy])
    return braced([f"struct record {copy.name} = {original.name};", *inner.statement(), *ending])


def pointer_to(scope: Scope, variable: Variable) -> tuple[Variable, str]:
    """The same memory under a new name, and the address that this name must be given."""
    name = scope.program.name("pointer")
    if variable.indices:
        return Variable(name, variable.type, variable.indices, is_whole=False), variable.path
    return Variable(name, variable.type, range(1), is_whole=False), f"&{variable.path}"


def pointee(scope: Scope) -> Variable | None:
    candidates = [variable for variable in scope.owned if not variable.members]
    return scope.random.choice(candidates) if candidates else None


@production(1.5, Place.HOST, *RUN_ONCE)
def alias(scope: Scope) -> Lines:
    variable = pointee(scope)
    if not variable:
        return scope.statement()
    pointer, address = pointer_to(scope, variable)
    others = (other for other in scope.owned if other != variable)
    inner = replace(scope, owned=(*others, pointer), depth=scope.depth - scope.chance(0.5))
    return braced([f"{pointer.type.name} *{pointer.name} = {address};", *inner.statement()])


@production(1.5, *RUN_ONCE, Place.PARALLEL)
def call(scope: Scope) -> Lines:
    """The constructs in the function are orphaned."""
    name, given = scope.program.name("helper"), scope.program.name("given")
    inner = replace(scope.inside(), owned=(), updates=(), instance="instance",
                    readable=(Variable(given, WRAPPING_TYPES[0]),))
    parameters = ["u64 *out", "int zero", "int instance", f"u64 {given}"]
    # In a parallel region another thread may already be writing what the team owns.
    source = replace(scope, owned=()) if scope.place == Place.PARALLEL else scope
    arguments = ["out", "zero", scope.instance, source.value(1)]
    if variable := pointee(source):
        pointer, address = pointer_to(scope, variable)
        inner = replace(inner, owned=(pointer,))
        parameters.append(f"{pointer.type.name} *{pointer.name}")
        arguments.append(address)
    body = inner.statement() if scope.place == Place.PARALLEL else inner.statements()
    prefix = scope.random.choice(["static ", "static __attribute__((noinline)) ", ""])
    scope.program.functions += [*braced(body, f"{prefix}void {name}({', '.join(parameters)})"), ""]
    return [f"{name}({', '.join(arguments)});"]
