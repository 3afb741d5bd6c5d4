"""Statements of plain C, which stand between and around the constructs."""

from dataclasses import replace

from loops import MOST_INSTANCES
from scope import RUN_ONCE, Place, Scope, part, production
from text import Lines, braced, counting, pragma
from updates import atomic_clauses
from variables import U64, Variable, record_named


@part
def read_into_local(scope: Scope, source: Variable) -> tuple[Lines, str]:
    """Statements that read a scalar plainly, as volatile or atomically, and its value as a u64."""
    copy, type = Variable(scope.program.name("fetched"), source.type), source.type.name
    way = scope.random.favourite({"plain read": 1, "volatile read": 1,
                                  "atomic read": 2 * (scope.place == Place.SERIAL)})
    if way == "atomic read":
        clauses = atomic_clauses(scope.random, "acquire", "acq_rel")
        return [f"{type} {copy.name};", pragma("atomic read", clauses),
                f"{copy.name} = {source.path};"], copy.read()
    path = f"*(volatile {type} *)&{source.path}" if way == "volatile read" else source.path
    return [f"{type} {copy.name} = {path};"], copy.read()


@part
def fetch(scope: Scope) -> tuple[Lines, str]:
    """Any value of type u64, and the statements that it needs before it."""
    variables = scope.owned + scope.readable
    if not variables or not scope.chance(0.5):
        return [], scope.value(1)
    source = scope.random.choice(variables).any_scalar(scope.random, scope.simple_value())
    return read_into_local(scope, source)


@part
def through_memory(scope: Scope, value: str) -> tuple[Lines, str]:
    """The value, perhaps after it has been stored in a slot of `out` and read back."""
    if not scope.chance(0.6):
        return [], value
    index = f"[{scope.program.reserve(scope.instances)} + {scope.instance}]"
    slot = Variable("out", U64, selector=index, is_whole=False)
    lines, copy = read_into_local(scope, slot)
    return [f"{slot.path} = {value};", *lines], copy


@production(3, *RUN_ONCE, nests=False)
def assignment(scope: Scope) -> Lines:
    if not scope.owned or scope.chance(0.2):
        return [scope.record(scope.value())]
    target = scope.random.choice(scope.owned).any_scalar(scope.random, scope.value(0))
    line = f"{target.path} = {target.type.narrow(scope.value())};"
    if scope.place == Place.SERIAL and scope.chance(0.1):
        return braced([f"u64 next = {scope.value()};",
                       pragma("atomic write", atomic_clauses(scope.random, "release", "acq_rel")),
                       f"{target.path} = {target.type.narrow('next')};"])
    return [line]


@production(0.7, *RUN_ONCE)
def branch(scope: Scope) -> Lines:
    inner = scope.inside()
    lines, value = fetch(scope)
    lines += braced(inner.statements(), f"if ({value} % 3)")
    return lines + (braced(inner.statement(), "else") if scope.chance(0.4) else [])


def arm(scope: Scope) -> Lines:
    """A block for a label. Its braces keep every jump out of the scope of its declarations."""
    return braced(scope.inside().statement() if scope.depth > 0 else assignment(scope))


@production(1.2, *RUN_ONCE, nests=False)
def switch(scope: Scope) -> Lines:
    lines, value = fetch(scope)
    cases = []
    for label in ["case 0:", "default:", "case 2:"][:scope.random.between(1, 3)]:
        cases += [label, *arm(scope), *scope.maybe(0.7, "break;")]
    return lines + braced(cases, f"switch ({value} % 3)")


@production(1, *RUN_ONCE, nests=False)
def jump(scope: Scope) -> Lines:
    label = scope.program.label("label")
    if not scope.chance(0.4) or scope.instances * 2 > MOST_INSTANCES:
        lines, value = fetch(scope)
        return [*lines, f"if ({value} % 3 == 0) goto {label};", *arm(scope), f"{label}:;"]
    name = scope.program.name("pass")
    return [f"int {name} = 0;", f"{label}:", *arm(scope.repeated(2, name)),
            f"if (++{name} < 2) goto {label};"]


def outer_counter(scope: Scope, is_global: bool) -> tuple[str, str, Lines]:
    """A counter that its loop does not declare: its name, how it is read, and its declaration."""
    program = scope.program
    if not is_global:
        counter = program.name("counter")
        return counter, counter, [f"int {counter};"]
    counter, reader = program.global_name("counter"), program.label("read_counter")
    program.functions += [f"static int {counter};", pragma(f"declare target enter({counter})"),
                          f"static int {reader}(void) {{ return {counter}; }}"]
    return counter, f"{reader}()", []


@production(1, Place.HOST, *RUN_ONCE, Place.PARALLEL)
def repetition(scope: Scope) -> Lines:
    """A sequential loop. `unroll` changes nothing about it, not even where its counter lives."""
    program = scope.program
    count = scope.random.choice([3, 2, 5]) if scope.instances * 5 <= MOST_INSTANCES else 1
    unroll = scope.maybe(0.5, "unroll", "unroll full", "unroll partial", "unroll partial(2)",
                         "unroll partial(4)")
    bound = str(count) if "unroll full" in unroll else scope.known(count)
    is_alone = scope.instances == 1 and scope.place in (Place.HOST, Place.SERIAL)
    home = scope.random.favourite({"own counter": 2, "outer counter": 1,
                                   "global counter": 1.5 * is_alone})
    name = program.name("round")
    head = counting(name, bound)
    before: Lines = []
    opening: Lines = []
    if home != "own counter":
        counter, reading, before = outer_counter(scope, home == "global counter")
        head = f"for ({counter} = 0; {counter} < {bound}; {counter}++)"
        opening = [f"const int {name} = {reading};"]
    inner = scope.inside().repeated(count, name)
    body = opening + inner.statement()
    if scope.place != Place.PARALLEL:
        body.append(inner.record(inner.value(1)))
    return [*before, *map(pragma, unroll), *braced(body, head)]


def has_records(scope: Scope) -> bool:
    return any(variable.members for variable in scope.owned)


@production(1, *RUN_ONCE, nests=False, when=has_records)
def struct_copy(scope: Scope) -> Lines:
    original = scope.random.choice([variable for variable in scope.owned if variable.members])
    copy = record_named(scope.program.name("copy"))
    return braced([f"struct record {copy.name} = {original.name};", *arm(scope.owning(copy)),
                   f"{original.name} = {copy.name};"])


def arrays(scope: Scope) -> list[Variable]:
    return [variable for variable in scope.owned if variable.indices]


@production(3, *RUN_ONCE, nests=False, when=arrays)
def block_operation(scope: Scope) -> Lines:
    array = scope.random.choice(arrays(scope))
    length = len(array.indices)
    start, middle = (f"&{array.element(str(at)).path}" for at in (0, length - length // 2))
    call, most = scope.random.choice([(f"memset({start}, 0", length),
                                      (f"memset({start}, 0", length),
                                      (f"memcpy({start}, {middle}", length // 2),
                                      (f"memmove({start} + 1, {start}", length - 1)])
    count = f"{scope.value(1)} % {most + 1}" if scope.chance(0.5) else f"({scope.known(most)})"
    lines, size = through_memory(scope, f"{count} * sizeof({array.type.name})")
    return [*lines, f"{call}, {size});"]


def pointer_to(scope: Scope, variable: Variable) -> tuple[Variable, str]:
    """The same memory under a new name, and the address that this name must be given."""
    name = scope.program.name("pointer")
    if variable.indices:
        return Variable(name, variable.type, variable.indices, is_whole=False), variable.path
    return Variable(name, variable.type, range(1), is_whole=False), f"&{variable.path}"


def pointees(scope: Scope) -> list[Variable]:
    """An element may have a second name, which a reduction through a pointer would part from it."""
    return [variable for variable in scope.owned if not variable.members and not variable.selector]


@production(1, Place.HOST, *RUN_ONCE, when=pointees)
def alias(scope: Scope) -> Lines:
    variable = scope.random.choice(pointees(scope))
    pointer, address = pointer_to(scope, variable)
    others = (other for other in scope.owned if other != variable)
    inner = replace(scope, owned=(*others, pointer), depth=scope.depth - (not scope.chance(0.5)))
    return braced([f"{pointer.type.name} *{pointer.name} = {address};", *inner.statement()])


@production(1.8, *RUN_ONCE, nests=False)
def chosen_local(scope: Scope) -> Lines:
    """Writes through a pointer to one of two locals, which the code after it then uses."""
    [first], lines = replace(scope, instances=max(scope.instances, 300)).declare(1)
    if first.members:
        return braced(lines + scope.observe([first]))
    second = replace(first, name=scope.program.name("v"))
    lines += scope.define(second)
    reads, value = fetch(scope)
    pointer, address = pointer_to(scope, first)
    other_address = address.replace(first.name, second.name)
    choice = f"{value} % 2 ? {address} : {other_address}"
    lines += [*reads, f"{first.type.name} *{pointer.name} = {choice};", *scope.assign(pointer)]
    result = Variable(scope.program.name("v"), U64)
    both = [each.any_scalar(scope.random, scope.value(0)).read() for each in (first, second)]
    lines.append(f"u64 {result.name} = {' ^ '.join(both)};")
    if scope.depth > 0 and scope.chance(0.5):
        lines += scope.inside().owning(first, second, result).statement()
    return braced(lines + scope.observe_together([first, second, result]))
